"""The toolbox, the Edit menu and the panels of Edit mode."""
