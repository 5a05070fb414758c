"""The documents that are loaded: their names, texts and fields."""
