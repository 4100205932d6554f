"""Hexy: the procedures of "Hexcrawls Rule!" v1.4 by brine."""
