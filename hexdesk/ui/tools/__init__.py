"""What the pointer does on the map, one module per tool."""
