"""The picture under the map: whole for the GM, and cut into hexes for the players.

May use `patches` and what that may.
"""
