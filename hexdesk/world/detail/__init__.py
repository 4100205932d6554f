"""Detail maps: making one from its parent, and comparing the two later.

What a small hex becomes depends only on its own place and on the parent's map near it, so detail
maps that are made apart meet at their rims. Nothing secret shapes what players can see.
"""
