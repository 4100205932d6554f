"""The drawings and pictures that the GM has placed freely.

`art` says how one looks, `table` where they all lie, and `drawing` paints those in a window.
"""
