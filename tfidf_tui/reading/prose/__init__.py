"""Telling prose from what surrounds it: TEI tags, TeX commands, note numbers and Project Gutenberg's imprint."""
