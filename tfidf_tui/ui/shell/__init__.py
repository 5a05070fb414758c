"""What stands around the views: the screen, its keyboard and status lines, saving and exporting."""
