"""What the pointer does on the map: one module per tool, and the parts that tools share."""
