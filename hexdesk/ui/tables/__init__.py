"""Writing, importing and assigning random tables."""
