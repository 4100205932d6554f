"""Starting, opening and saving campaigns, and the welcome screen."""
