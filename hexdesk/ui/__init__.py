"""The windows, docks and tools."""
