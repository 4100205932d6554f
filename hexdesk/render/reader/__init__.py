"""Reads a scene into the arrays that are drawn from: patches, and a table of sites.

May use `scene` and the packages that draw layers.
"""
