"""Everything that is written: exports, workspaces and their indexes."""
