"""A hex map editor and hexcrawl player."""

__version__ = "0.2.1"
