"""From values to styled lines of text. Nothing here touches a widget, so it all may run in the background."""
