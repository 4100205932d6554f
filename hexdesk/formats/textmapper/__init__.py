"""Text Mapper maps, as plain text or as a fenced block in an Obsidian note."""

from hexdesk.formats.textmapper.build import read_map

__all__ = ["read_map"]
