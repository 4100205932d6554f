"""Play across maps: entering and leaving them, and what maps of the same land share."""
