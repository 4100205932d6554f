"""Stocking a map, rerolling its sites, and the tables that both use."""
