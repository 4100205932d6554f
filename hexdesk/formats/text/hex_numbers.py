"""Reading a million hex numbers at once."""

from collections.abc import Sequence

import numpy as np

from hexdesk.grid.hexes import Bools, Ints

_WIDTH = 10  # one more than 9999.9999 needs, so that a longer text shows


def usual_numbers(texts: Sequence[str]) -> tuple[Ints, Ints, Bools]:
    """The columns and rows of texts such as `0304` or `120.04`, and which texts are such.

    The rest are left to the caller's own, slower reader.
    """
    codes = np.array(texts, f"U{_WIDTH}").view(np.uint32).reshape(-1, _WIDTH)
    value, length, dots, decimals = np.zeros((4, len(texts)), np.int64)
    usual = (codes[:, -1] == 0) & (codes[:, 0] != ord("."))
    for code in codes.T:
        digit, dot = (code >= ord("0")) & (code <= ord("9")), code == ord(".")
        usual &= digit | dot | (code == 0)
        value = np.where(digit, value * 10 + code - ord("0"), value)
        length += digit
        dots += dot
        decimals += digit & (dots > 0)
    usual &= np.where(dots == 0, length == 4, (dots == 1) & (decimals >= 2))
    columns, rows = np.divmod(value, 10 ** np.maximum(decimals, 2))
    return columns, rows, usual
