"""The widgets that put any view on the screen."""
