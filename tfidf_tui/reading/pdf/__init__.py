"""PDF: from the characters on a page to whole words, and which lines are running heads."""
