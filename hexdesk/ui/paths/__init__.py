"""The forms for one path, and for the GM's own kinds of path."""
