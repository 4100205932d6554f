"""Where things lie: cameras, windows of pixels, the points of hexes, and hashes of hexes.

May use `graphics`.
"""
