"""Movers on the GM's map: their marks, their panel and their form."""
