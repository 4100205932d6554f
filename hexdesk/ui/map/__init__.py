"""The GM's view of the map: its camera, input for the tools, its frames, and the minimap."""
