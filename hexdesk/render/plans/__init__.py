"""A plan's picture: whole for the GM, and its opened pixels alone for the players.

May use `backdrop` and what that may.
"""
