"""Chooses, sizes and places the markers, names and labels that lie over the tiles.

May use `reader`, `markers`, `text` and what those may.
"""
