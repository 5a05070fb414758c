"""One function for each table, shared by the explorer, the commands and the API."""
