"""The entries of a folder or an archive that are nobody's documents, and are passed over unless they are named."""
