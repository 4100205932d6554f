"""Getting about in any game: ways of travel, the time that a move takes, and routes."""
