"""Land and water: colours, hill shading, coasts and cliffs.

May use `patches` and what that may.
"""
