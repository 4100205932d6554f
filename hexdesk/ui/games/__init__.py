"""Games that are defined as data, in the window."""
