"""The panels of Edit mode."""
