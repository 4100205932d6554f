"""Fog, and what shows how well the party knows a hex."""

# Colour and opacity.
HAZE = ("#dfe2e6", 0.42)
GM_VEIL = ("#4a4e63", 0.24)
