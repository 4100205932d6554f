"""Writing a map's key: sites, people, factions, rumours and encounters that name each other."""
