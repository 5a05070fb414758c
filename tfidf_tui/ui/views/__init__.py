"""The views. Each is a value that draws itself from a snapshot; `registry` says which tab has which."""
