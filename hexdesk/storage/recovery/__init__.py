"""Keeping unsaved work on disk as it changes, so that it outlives a crash."""
