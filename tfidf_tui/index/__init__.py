"""Counts, made once."""
