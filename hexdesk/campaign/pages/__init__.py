"""Hexes, sites, regions, people, factions, movers and free pages as one wiki: `Campaign.wiki`."""
