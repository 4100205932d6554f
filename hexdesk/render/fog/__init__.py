"""What covers the ground: fog, veils, the GM-only mark, blank paper and the desk.

May use `scene`, `patches` and what those may.
"""
