"""Exporting, printing and the players' recap."""
