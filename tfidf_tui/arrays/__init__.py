"""Array types and helpers that the whole package shares."""
