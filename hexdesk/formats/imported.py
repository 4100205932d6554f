"""What an importer hands back: a map, and an account of what it left out or guessed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.hexing import Hexing
from hexdesk.formats.presumed_secrets import PresumedSecrets
from hexdesk.grid.hexes import Hex
from hexdesk.world.things import HexKey
from hexdesk.world.world import World

FOGGED = "Fogged hexes are GM-only: players see each once they enter it"
TOO_MUCH_DRAWING = "the map's lines are too long to follow; the limit is about a million hexes"
NO_TERRAIN = (
    "this hex key has no terrain column, so it is not a map; open a map and merge the key into it "
    "(File > Merge hex key, or convert with --key)"
)
_SECRET_LAYER_WORDS = {"gm", "dm", "gmonly", "dmonly", "secret", "secrets", "spoilers"}
_EXAMPLES_SHOWN = 5
_QUOTED_LENGTH = 40


@dataclass
class Imported:
    """A new world, with remarks on what was left out or guessed in `skipped`."""

    world: World
    skipped: list[str] = field(default_factory=list)
    # Where a file can be read in several ways, such as its levels: each one's title, by a short
    # name. The one that was taken comes first.
    readings: dict[str, str] = field(default_factory=dict)
    presumed: PresumedSecrets = field(default_factory=PresumedSecrets)
    hexless: "Hexless | None" = None


# Of a file with no hexes of its own: lays them on it in another way.
Hexless = Callable[[Hexing], Imported]


class Report:
    """Groups remarks by cause, so that a thousand bad rows make one line."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._examples: dict[str, list[str]] = {}

    def add(self, cause: str, example: str = "", count: int = 1) -> None:
        """Count cases of `cause`. A remark with no example is shown without a count."""
        self._counts[cause] = self._counts.get(cause, 0) + count
        examples = self._examples.setdefault(cause, [])
        if example and len(examples) <= _EXAMPLES_SHOWN and example not in examples:
            examples.append(example)

    def lines(self) -> list[str]:
        return [self._line(cause, examples) for cause, examples in self._examples.items()]

    def _line(self, cause: str, examples: list[str]) -> str:
        if not examples:
            return cause
        more = " and more" if len(examples) > _EXAMPLES_SHOWN else ""
        return f"{cause} ({self._counts[cause]:,}): {', '.join(examples[:_EXAMPLES_SHOWN])}{more}"


def quoted(text: str) -> str:
    """A piece of someone's file, cut to fit into a one-line message."""
    short = " ".join(text[: _QUOTED_LENGTH + 1].split())
    return f"'{short[:_QUOTED_LENGTH]}…'" if len(text) > _QUOTED_LENGTH else f"'{short}'"


def on_line(line: int, text: str) -> str:
    return f"{quoted(text)} on line {line}"


def named_secret(layer: str, report: Report) -> bool:
    """A GM who saves while working on the layer `GM notes` has left it showing."""
    if secret := not _SECRET_LAYER_WORDS.isdisjoint(words_of(layer[:200])):
        report.add("Layers taken as hidden because of their names", quoted(layer))
    return secret


def gathered_key(notes: Iterable[tuple[Hex, str]]) -> dict[Hex, HexKey]:
    """The notes of one hex become its paragraphs."""
    by_hex: dict[Hex, list[str]] = {}
    for place, text in notes:
        by_hex.setdefault(place, []).append(text)
    return {place: HexKey(notes="\n\n".join(texts)) for place, texts in by_hex.items()}
