"""The session as the explorer drives it, and the snapshots of it that views are drawn from."""
