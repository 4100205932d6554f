"""A key as a folder of Markdown notes: our own vaults both ways, and other people's inward."""
