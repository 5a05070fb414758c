"""Web pages: their text in blocks, and which blocks are the main content."""
