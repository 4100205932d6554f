"""Names of rivers, seas and regions, from templates in which `{list}` is a word of that list."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import cache

from hexdesk.world.generator.tuning import word_lists

_TRIES = 12
_REPETITION = re.compile(r"(\w)\1\1|(\w{3,}) ?\2", re.IGNORECASE)


class TextGenerator:
    """Fills templates from seeded word lists. No entry repeats until its list is used up."""

    def __init__(self, seed: int, stage: str, taken: Iterable[str] = ()) -> None:
        self.rng = random.Random(f"{stage} {seed}")
        self._taken = set(taken)
        self._unused: dict[int, list[str]] = {}  # by the id of a list, which `tuning` keeps alive
        self._lists = word_lists()

    def _write(self, templates: Sequence[str]) -> str:
        unused = self._unused.get(id(templates))
        if not unused:
            unused = self._unused[id(templates)] = list(templates)
        text = unused.pop(int(self.rng.random() * len(unused)))
        if "{" not in text:
            return text
        parts = list(_parts(text))
        for at in range(1, len(parts), 2):
            parts[at] = self._write(self._lists[parts[at]])
        return "".join(parts)

    def name_from(self, word_list: str) -> str:
        """A name that is not yet on the map, unless the lists are exhausted."""
        for _ in range(_TRIES):
            name = self._write(self._lists[word_list])
            if name not in self._taken and not _REPETITION.search(name):
                break
        self._taken.add(name)
        return name


@cache
def _parts(template: str) -> tuple[str, ...]:
    """Plain text and the names of lists, by turns."""
    return tuple(re.split(r"[{}]", template))
