"""The query language: from typed text to a tree, from its words to patterns, and from those to hits and documents."""
