"""What a map keeps about its style."""

from typing import Literal

FontName = Literal[
    "serif",
    "serif bold",
    "serif italic",
    "capitals",
    "capitals wide",
    "sans",
    "sans bold",
    "sans wide",
    "handwriting",
]
