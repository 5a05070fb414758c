"""Office files: what is checked and marked in their packages before a parser reads them."""
