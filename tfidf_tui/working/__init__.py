"""The working set: ticks, weights and undo."""
