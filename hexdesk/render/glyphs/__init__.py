"""What stands on the ground: trees, peaks and the like, or the GM's own tile art.

May use `patches` and what that may.
"""
