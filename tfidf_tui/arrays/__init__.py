"""The array shapes that every stage shares."""
