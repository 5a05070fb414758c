"""How work is run: in threads or worker processes, with progress, on a tuned interpreter."""
