"""Aids that are drawn in every hex: its number, and what the editing tools show.

May use `text`, `patches` and what those may.
"""
