"""Cutting text into tokens.

`tokenizers` declares the rules, and `scanner` applies one to a batch of texts. To save work, `chunking` first cuts
the texts where no token can continue, and `distinct_chunks` looks at each different chunk only once. A chunk that
is more than one plain word goes on to `segmenting`, which runs ICU or a regular expression. A token
pattern goes to `matching`; one that a user wrote gets whole texts, and runs in a worker process.
"""
