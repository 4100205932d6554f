"""Things that travel by themselves: where each is at any moment, and seeing and meeting them."""
