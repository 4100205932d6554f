"""Hex coordinates, directions, sextants, printed numbers and map geometry."""
