"""Names and sentences from templates, in which `{list}` stands for an entry of a word list."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from hexdesk.world.generator.tuning import word_lists

_TRIES = 12
_STUTTER = re.compile(r"(\w)\1\1|(\w{3,}) ?\2", re.IGNORECASE)


class Wordsmith:
    """Deals from each list as from a pack of cards: nothing repeats until all has been used."""

    def __init__(self, seed: int, stage: str, taken: Iterable[str] = ()) -> None:
        self.chance = random.Random(f"{stage} {seed}")
        self._taken = set(taken)
        self._packs: dict[int, list[str]] = {}  # by the id of a list, which `tuning` keeps alive
        self._lists = word_lists()

    def write(self, templates: Sequence[str], given: Mapping[str, str] | None = None) -> str:
        """One of the templates, filled in. `given` words go before the lists."""
        pack = self._packs.get(id(templates))
        if not pack:
            pack = self._packs[id(templates)] = list(templates)
        text = pack.pop(int(self.chance.random() * len(pack)))
        if "{" not in text:
            return text
        parts = list(_parts(text))
        for at in range(1, len(parts), 2):
            word = given and given.get(parts[at])
            parts[at] = word or self.write(self._lists[parts[at]], given)
        return "".join(parts)

    def name(self, templates: Sequence[str]) -> str:
        """A name that is not yet on the map, unless the lists have run dry."""
        for _ in range(_TRIES):
            name = self.write(templates)
            if name not in self._taken and not _STUTTER.search(name):
                break
        self._taken.add(name)
        return name

    def name_from(self, word_list: str) -> str:
        return self.name(self._lists[word_list])


@cache
def _parts(template: str) -> tuple[str, ...]:
    """Plain text and the names of lists, by turns."""
    return tuple(re.split(r"[{}]", template))
