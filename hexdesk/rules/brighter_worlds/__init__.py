"""The hexcrawl procedure of Brighter Worlds, by David Lombardo."""
