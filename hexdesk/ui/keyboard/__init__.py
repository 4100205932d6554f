"""Shortcuts: which key does what, on the keyboard that the GM really has."""
