"""Paints a `Vista` as a landscape that runs all the way round.

Arrays are indexed by column, then by row or distance, and colours have their channel first.
Points on the ground are complex numbers, with the party at 0.
"""
