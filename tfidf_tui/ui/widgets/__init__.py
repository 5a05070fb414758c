"""The few widgets that every pane is made of."""
