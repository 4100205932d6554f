"""The hex key: the list of sites, and search."""
