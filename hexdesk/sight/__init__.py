"""Sight lines, what the party knows, and the players' map built from it."""
