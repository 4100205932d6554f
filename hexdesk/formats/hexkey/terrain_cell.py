"""What a terrain cell says: `Hills, Old Highway` is a terrain and a road, and `Town` a site."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexdesk.formats.conversion.named_paths import NamedPath
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.hexkey.secrecy import concealment, mentioned, strictest, title_level
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.things import PathKind, Visibility

_CONJUNCTIONS = ("/", "+", "&", "and")  # between equals; after any other break comes a remark
_BREAK = re.compile(
    r"(\s*(?:\bw/|[/+&,;:()\[\]—、，]|%%|<!--|-->|(?<!\b[SMF]t)\.\s|\s[-–]\s)\s*|\s(?:and|with)\s"
    r"|\s(?=(?:where|which|that|hiding|concealing|containing|#\w+)\b))",
    re.IGNORECASE,
)
_HEX_WIDE_SITES = (
    "ruin",
    "graveyard",
    "battlefield",
    "oasis",
    "grove",
)  # sites that may fill a hex
_MOST_WORDS, _LONGEST = 6, 1000


class TerrainCell(NamedTuple):
    """A terrain cell, split up. Players see the name, so it holds only what is plainly terrain."""

    terrain: str
    guessed: bool = False  # the cell names none; this is for a hex that has none either
    paths: tuple[NamedPath, ...] = ()
    site_kinds: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    level: Visibility | None = None

    @property
    def says_more(self) -> bool:
        return self != TerrainCell(self.terrain)


@lru_cache(maxsize=4096)
def parse_terrain(cell: str) -> TerrainCell:
    pieces = _BREAK.split(cell[:_LONGEST])
    reader = _Parts()
    for joint, part in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if part.strip():
            reader.read(part.strip(), joint)
    if reader.kept == reader.count and len(cell) <= _LONGEST:
        return TerrainCell(cell, paths=tuple(reader.paths))
    words = vocabulary()
    likely = words.ground(reader.kinds[0]) if reader.kinds else "plains"
    riverside = not reader.kinds and any(
        path.kind is PathKind.RIVER and not path.gm_only for path in reader.paths
    )
    return TerrainCell(
        reader.terrain or ("River" if riverside else stock_terrains()[likely].name),
        not reader.terrain,
        tuple(reader.paths),
        tuple(dict.fromkeys(reader.kinds)),
        (f"Terrain: {cell}",) if reader.more_said or len(cell) > _LONGEST else (),
        reader.level,
    )


class _Parts:
    """Sorts the parts of one cell."""

    def __init__(self) -> None:
        self.terrain = ""
        self.paths: list[NamedPath] = []
        self.kinds: list[str] = []
        self.level: Visibility | None = None
        self.more_said = False  # than the terrain, paths and sites tell
        self.count = self.kept = 0  # parts, and those that stay in the terrain's name as they are

    def read(self, part: str, joint: str) -> None:
        self.count += 1
        words = vocabulary()
        leading = self.count == 1 or joint.strip().casefold() in _CONJUNCTIONS
        before, _, last = part.rpartition(" ")
        if level := concealment(part):
            self.level = strictest(self.level, level)
        elif len(part.split()) > _MOST_WORDS:
            self.more_said = True
            if leading and (look := words.look(part)):
                self._keep(stock_terrains()[look].name, joint, whole=False)
        elif kind := words.path_in(part):
            self._read_path(part, kind, joint)
        elif words.is_terrain(part) or (leading and not _is_site(part)):
            wordy = len(part.split()) > 3 or (self.count > 1 and mentioned(part))
            if wordy and not words.likely_look(part):
                self.more_said = True
            else:
                self._keep(part, joint)
        elif _is_site(part) and (site := words.site_kind(part)):
            if site == "farm" and leading:
                self._keep(stock_terrains()["farmland"].name, joint, whole=False)
                return
            if site in _HEX_WIDE_SITES and self.count == 1 and not before:
                self._keep(part, joint)
                return
            self.kinds.append(site)
            self.level = strictest(self.level, mentioned(part))
            if leading and words.is_terrain(before) and words.look(before) == words.look(part):
                # `Forest village`, but not `Lake town`
                self._keep(before, joint, whole=False)
            elif words.site_kind(last) != site or before:
                self.more_said = True
        elif not self.terrain and words.look(part) and not mentioned(part):
            self._keep(part, joint)
        else:
            self.more_said = True
            self.level = strictest(self.level, title_level(part))

    def _read_path(self, part: str, kind: PathKind, joint: str) -> None:
        words = vocabulary()
        before = part.rpartition(" ")[0]
        rest = " ".join(word for word in part.split() if not words.path_in(word))
        describes_ground = not self.terrain and words.is_terrain(rest)
        if describes_ground and kind is PathKind.RIVER:  # `River valley`
            self._keep(part, joint)
        elif describes_ground and before:  # `Forest road`
            self._keep(rest, joint, whole=False)
        named = rest and not describes_ground and not concealment(rest)
        self.paths.append(NamedPath(kind, part if named else "", bool(mentioned(part))))

    def _keep(self, text: str, joint: str, *, whole: bool = True) -> None:
        joint = joint if joint.strip().casefold() in _CONJUNCTIONS else " "
        self.terrain = f"{self.terrain}{joint}{text}" if self.terrain else text
        self.kept += whole


def _is_site(part: str) -> bool:
    """`Small town` and `Tomb of kings` are. `Mountain pass` and `Spider country` are terrain."""
    words = vocabulary()
    head = words_of(re.split(r"\s(?:of|in|on)\s", part)[0])[-1:]
    kind = words.site_kind(part)
    if not kind or not head or words.look(head[0]) or words.site_kind(head[0]) in (None, "place"):
        return False
    return site_kinds()[kind].settlement or not words.look(part)
