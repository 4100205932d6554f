"""The command line: thin shells over the same core as the window."""
