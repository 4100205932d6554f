"""How well the party knows a hex."""

from enum import IntEnum


class Level(IntEnum):
    UNKNOWN = 0
    SEEN = 1
    VISITED = 2
    MAPPED = 3
