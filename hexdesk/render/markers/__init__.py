"""How sites and the party look. Where their markers go is decided in `annotations`.

May use `text`, `geometry` and what those may.
"""
