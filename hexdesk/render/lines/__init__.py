"""Rivers, roads and other ways, borders, and the hex grid.

May use `ground`, for the shore, and what that may.
"""
