"""Qt and numpy helpers that know nothing of maps: images, colours, sprites and halos.

Uses no other part of `render`.
"""
