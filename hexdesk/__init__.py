"""A hex map editor and hexcrawl player."""

__version__ = "0.3.0"
