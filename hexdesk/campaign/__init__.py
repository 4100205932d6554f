"""The open document: a world, a journey, one undo history and change events."""
