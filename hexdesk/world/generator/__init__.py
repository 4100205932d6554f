"""Makes up a map from a seed: land, rivers, terrain, settlements, roads, sites and names."""
