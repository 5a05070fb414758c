"""What stands on the left of the screen, and what all panes share."""
