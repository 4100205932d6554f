"""The hex key: notes with links, the list of sites, and search."""
