"""Placing stamps: the tool, its handles, and its palette and form."""
