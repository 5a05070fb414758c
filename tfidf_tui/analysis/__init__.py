"""The rules that turn tokens into words and phrases."""
