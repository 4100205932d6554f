"""Hex keys in CSV or TSV files: a map of their own, or something to merge into one."""

from hexdesk.formats.hexkey.merge import merge_key, read_map

__all__ = ["merge_key", "read_map"]
