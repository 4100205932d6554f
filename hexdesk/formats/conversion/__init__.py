"""From other programs' words and drawings to hexdesk's terrains, sites and paths."""
