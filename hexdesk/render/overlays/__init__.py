"""What a view draws over the map in every frame: selections, trails and previews.

May use `text`, `geometry` and what those may.
"""
