"""Names and sentences from templates, in which `{list}` stands for an entry of a word list."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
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

    def write(self, templates: Sequence[str], given: Mapping[str, str] | None = None) -> str:
        """One of the templates, filled in. `given` words go before the lists."""
        unused = self._unused.get(id(templates))
        if not unused:
            unused = self._unused[id(templates)] = list(templates)
        text = unused.pop(int(self.rng.random() * len(unused)))
        if "{" not in text:
            return text
        parts = list(_parts(text))
        for at in range(1, len(parts), 2):
            word = given and given.get(parts[at])
            parts[at] = word or self.write(self._lists[parts[at]], given)
        return "".join(parts)

    def name(self, templates: Sequence[str]) -> str:
        """A name that is not yet on the map, unless the lists are exhausted."""
        for _ in range(_TRIES):
            name = self.write(templates)
            if name not in self._taken and not _REPETITION.search(name):
                break
        self._taken.add(name)
        return name

    def name_from(self, word_list: str) -> str:
        return self.name(self._lists[word_list])


@cache
def _parts(template: str) -> tuple[str, ...]:
    """Plain text and the names of lists, by turns."""
    return tuple(re.split(r"[{}]", template))
