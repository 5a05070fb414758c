"""The index: the tokens and term counts of every document, worked out once."""
