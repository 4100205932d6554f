"""One recap of an evening that went over several maps. Like the players' maps, it names none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from hexdesk.campaign.evening import PlayersEvening
from hexdesk.campaign.fog import PlayersView
from hexdesk.export.recap.facts import Discovery, JourneyStage, Recap, compare, stages, summary
from hexdesk.rules.words import sentence

_LISTS = ("finds", "rumours", "movers")


class EveningOnMap(NamedTuple):
    """Maps of one `land`, which are a map and its detail maps, have their sites in common."""

    evening: PlayersEvening
    view: PlayersView
    land: int


def compare_maps(parts: Sequence[EveningOnMap]) -> Recap:
    """The first is the map that the party is on."""
    marked = parts[0].view.marked
    recaps = [compare(part.evening, replace(part.view, marked=marked)) for part in parts]
    if len(parts) == 1:
        return recaps[0]
    recaps = _renumbered(parts, recaps)
    maps = [
        (part.evening.before, part.view.map, recap.new_ground)
        for part, recap in zip(parts, recaps, strict=True)
    ]
    finds, rumours = (
        len({find.number for recap in recaps for find in getattr(recap, name)})
        for name in ("finds", "rumours")
    )
    return replace(
        recaps[0],
        summary=summary(maps, finds, rumours),
        stages=list(_by_day(_diary(parts, recaps))) if marked else [],
        others=tuple(recaps[1:]),
    )


def _renumbered(parts: Sequence[EveningOnMap], recaps: list[Recap]) -> list[Recap]:
    """Pins count on from map to map, and a site has one number on all that show it."""
    numbers: dict[object, int] = {}

    def renumbered(finds: list[Discovery], land: int) -> Iterator[Discovery]:
        alike: Counter[object] = Counter()
        for find in finds:
            what = land, find.title, find.site.kind, find.text
            alike[what] += 1
            yield find._replace(number=numbers.setdefault((what, alike[what]), len(numbers) + 1))

    lists: list[dict[str, Any]] = [{} for _ in recaps]
    for name in _LISTS:
        for part, recap, own in zip(parts, recaps, lists, strict=True):
            own[name] = list(renumbered(getattr(recap, name), part.land))
    return [replace(recap, **own) for recap, own in zip(recaps, lists, strict=True)]


def _diary(parts: Sequence[EveningOnMap], recaps: list[Recap]) -> Iterator[JourneyStage]:
    """Each stretch of the trail is told from the map that it was on."""
    first = parts[0].evening
    trail = sorted((step, at) for at, part in enumerate(parts) for step in part.evening.trail)
    runs = [(at, [step for step, _ in run]) for at, run in groupby(trail, lambda both: both[1])]
    ends = [run[0].day for _, run in runs[1:]] + list((first.days or ())[1:])
    land: int | None = None
    for (at, run), last_day in zip(runs, ends, strict=False):
        known, trusted = parts[at].view.map, set(recaps[at].legs)
        if known.opened is None:  # the way through a plan is not told
            legs = [leg for leg in pairwise(run) if (leg[0].hex, leg[1].hex) in trusted]
            arrival = run[:1] if land not in (None, parts[at].land) else []  # told as a jump
            yield from stages(known, [*arrival, *run], legs, last_day, first.dates)
            land = parts[at].land


def _by_day(diary: Iterator[JourneyStage]) -> Iterator[JourneyStage]:
    for days, same in groupby(diary, lambda stage: stage.days):
        first, *later = (stage.text.removesuffix(".") for stage in same)
        told = "; then ".join([first, *(text[:1].lower() + text[1:] for text in later)])
        yield JourneyStage(days, sentence(told))
