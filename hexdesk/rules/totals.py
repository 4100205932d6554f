"""Taking a typed total apart into what each term of the dice may have shown."""

import math
from collections.abc import Sequence
from itertools import accumulate, count

from hexdesk.base.errors import Refusal

# Only dice with several huge multipliers need more than a try or two a term.
_MOST_TRIES = 20_000

# A multiplier, and the whole numbers that it may multiply.
Part = tuple[int, range]


def split_total(total: int, parts: Sequence[Part]) -> list[int] | None:
    """A number from each part, such that their multiples add up to the total; None if none do."""
    order = sorted(range(len(parts)), key=lambda at: -abs(parts[at][0]))
    ends = [sorted((times * among[0], times * among[-1])) for times, among in parts]
    # What the parts after each one can add up to, and what divides every such sum.
    later = order[:0:-1]
    least = [*accumulate((ends[at][0] for at in later), initial=0)][::-1]
    most = [*accumulate((ends[at][1] for at in later), initial=0)][::-1]
    divisor = [*accumulate((parts[at][0] for at in later), math.gcd, initial=0)][::-1]
    failed: set[tuple[int, int]] = set()
    tries = count()

    def search(done: int, left: int) -> list[int] | None:
        if done == len(order):
            return None if left else []
        if next(tries) > _MOST_TRIES:
            raise Refusal("The total of these dice is too hard to take apart; type each die")
        if (done, left) not in failed:
            part = parts[order[done]]
            for number in _leaving(left, part, least[done], most[done], divisor[done]):
                if (rest := search(done + 1, left - number * part[0])) is not None:
                    return [number, *rest]
            failed.add((done, left))
        return None

    found = search(0, total)
    return found and [number for _, number in sorted(zip(order, found, strict=True))]


def _leaving(total: int, part: Part, least: int, most: int, divisor: int) -> range:
    """The numbers of a part that leave of the total a multiple of `divisor`, within bounds."""
    times, among = part
    if times == 0:
        return among[:1]
    if times < 0:
        times, total, least, most = -times, -total, -most, -least
    first = max(among[0], -((most - total) // times))
    last = min(among[-1], (total - least) // times)
    common = math.gcd(times, divisor)
    if total % common:
        return range(0)
    step = divisor // common or 1
    first += (total // common * pow(times // common, -1, step) - first) % step
    return range(first, last + 1, step)
