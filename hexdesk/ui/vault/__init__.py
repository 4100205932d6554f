"""The key as a vault of notes: writing it, and reading it again with a preview."""
