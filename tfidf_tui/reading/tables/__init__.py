"""From rows and columns to documents, whatever format holds them."""
