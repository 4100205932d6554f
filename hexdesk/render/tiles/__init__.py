"""Paints the layers into square tiles, caches those, and fills in for any that are not ready.

May use `reader` and what that may, but not `annotations`.
"""
