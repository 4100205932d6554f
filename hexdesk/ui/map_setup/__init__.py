"""The map as a whole: beginning or generating one, and its size, terrains and picture."""
