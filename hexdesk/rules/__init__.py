"""Dice, random tables, the procedure engine, and one subpackage per game."""
