"""Whether a drawn line is a road, a river or a border: by its name, its layer and its colour."""

import colorsys
import re

from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.imported import Report, quoted
from hexdesk.world.things import PathKind

Rgb = tuple[float, float, float]  # each from 0 to 1

_SCENERY = {"coast", "coastline", "fill", "shipping", "elevation", "contour", "grid"}
# Worldographer gives every map a layer called Grid, and lines land on it by accident.
_SCENIC_LAYER = re.compile(r"\b(coast(line)?|shore(line)?|contour)s?\b", re.IGNORECASE)
_CROSSING = re.compile(r"(bridge|causeway|viaduct|ford|crossing|lane|avenue)s?")
_COLOURS = {"red": PathKind.BORDER, "blue": PathKind.RIVER}  # Text Mapper's names for lines
# Where the name of the thing itself ends: "Road to the river".
_QUALIFIER = re.compile(
    r"[,;(]|\s(?:of|at|by|in|on|to|from|near|over|under|across|along|through)\s", re.IGNORECASE
)
_TRAVELLED = {PathKind.ROAD, PathKind.TRAIL}


def kind_named(name: str, layer: str = "", colour: Rgb | None = None) -> PathKind | None:
    """The kind that the words give, if any.

    A name that ends in a kind settles it: the River Road is a road. Next the layer counts, since
    on a layer of roads, River Gate is one too. The colour only chooses among what they name.
    """
    subject = words_of(_QUALIFIER.split(name[:200], 1)[0])
    if last := _kinds(subject[-1:]):
        return last[0]
    on_layer, in_name = _kinds(words_of(layer)), _kinds(subject) or _kinds(words_of(name))
    agreed = [kind for kind in in_name if kind in on_layer]
    if not (kinds := agreed or on_layer + in_name):
        return next(filter(None, map(_COLOURS.get, words_of(name))), None)
    seen = colour and kind_by_colour(colour)
    alike = (kind for kind in kinds if kind is seen or {kind, seen} == _TRAVELLED)
    return next(alike, kinds[0])


def _kinds(words: list[str]) -> list[PathKind]:
    kinds = (
        PathKind.ROAD if _CROSSING.fullmatch(word) else vocabulary().path_kind(word)
        for word in words
        if word not in _COLOURS
    )
    return list(filter(None, kinds))


def kind_of_line(name: str, layer: str, colour: Rgb | None, report: Report) -> PathKind | None:
    """By words, or else by colour. None for scenery, such as a coastline."""
    if _SCENERY.intersection(words_of(name)):
        kind = kind_named(name)
    elif not (kind := kind_named(name, layer, colour)) and not _SCENIC_LAYER.search(layer):
        kind = kind_by_colour(colour) if colour else None
        if kind:
            report.add(
                "Lines whose kind was guessed from their colour", f"{quoted_tags(name)} as {kind}"
            )
    if not kind:
        report.add("Lines that are no road, river or border, left out", quoted_tags(name))
    return kind


def quoted_tags(tags: str) -> str:
    return quoted(tags) if tags.strip() else "untagged"


def kind_by_colour(colour: Rgb) -> PathKind | None:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    degrees = hue * 360
    if saturation < 0.15 or value < 0.15:
        return PathKind.ROAD if value < 0.8 else None  # white is for shipping lanes and surf
    if 170 <= degrees <= 260:
        return PathKind.RIVER
    if 15 <= degrees <= 70:
        return PathKind.TRAIL if value > 0.8 else PathKind.ROAD
    return PathKind.BORDER if degrees < 15 or degrees > 260 else None
