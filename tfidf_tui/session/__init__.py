"""A working set that changes: opening it, following the disk, undo, and saving."""
