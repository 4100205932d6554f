"""Showing the players the landscape around the party, and turning it."""
