"""Worldographer's features, labels and notes."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from hexdesk.formats.conversion.snapping import label_place, site_place
from hexdesk.formats.conversion.vocabulary import vocabulary, words_of
from hexdesk.formats.imported import quoted
from hexdesk.formats.text.html_to_markdown import markdown_of, markdown_table
from hexdesk.formats.worldographer.document import MapLevel, number, unescaped, word
from hexdesk.formats.worldographer_common import site_for
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import kind_of, site_title
from hexdesk.world.things import Label, Site, Visibility

_COASTLINE = "classic water/"
_WATERS = {"lake", "sea", "ocean", "reef"}
_REGION_STYLES = {"nation", "province", "geography", "region"}
# The `scale` of a label that is as large as ours of each style.
_USUAL_SCALE = {"place": 30, "water": 45, "region": 45}


class LevelFeatures:
    """Reads a level's features as `sites`, and on request its labels and notes."""

    def __init__(self, level: MapLevel) -> None:
        self._level, self._report, self._grid = level, level.report, level.grid
        self.sites: list[Site] = []
        self._hex_of_feature: dict[str, Hex] = {}
        self._settled: set[Hex] = set()
        for feature in level.root.findall("features/feature"):
            self._add_feature(feature)

    def _add_feature(self, feature: Element) -> None:
        level, name = self._level, unescaped(feature.get("type", ""))
        at, label = level.location(feature), feature.find("label")
        if not level.holds(word(at, "viewLevel"), "Features"):
            return
        if not (spot := site_place(self._grid, *level.point(at.get("x"), at.get("y")))):
            self._report.add("Features off the map, left out", quoted(_text(label) or name))
            return
        place, sextant = spot
        if uuid := word(feature, "uuid"):
            self._hex_of_feature[uuid] = place
        if name.casefold().startswith(_COASTLINE) and not _text(label):
            cause = "Coastline pieces, left out since hexdesk draws its own shores"
            self._report.add(cause, self._grid.number(place))
            return

        bare = site_for(name, place, self._report)
        secret, caption = level.is_secret(feature), " ".join(_text(label).split())
        # At the centre a settlement is found by any party that comes through its hex.
        if kind_of(bare).settlement and not secret and place not in self._settled:
            self._settled.add(place)
            sextant = None
        nameless = caption and label is not None and level.is_secret(label) and not secret
        self.sites.append(
            bare.but(
                sextant=sextant,
                name=caption or bare.name,
                player_name=site_title(bare) if nameless else "",
                visibility=Visibility.SECRET if secret else Visibility.ORDINARY,
            )
        )

    def labels(self, is_water: Callable[[Hex], bool]) -> Iterator[Label]:
        level = self._level
        for label in level.root.findall("labels/label"):
            text, at = _text(label), level.location(label)
            if not text or not level.holds(word(at, "viewLevel"), "Labels"):
                continue
            if not (spot := label_place(self._grid, *level.point(at.get("x"), at.get("y")))):
                self._report.add("Labels off the map, left out", quoted(text))
                continue
            place, offset = spot
            style = _style(text, label.get("style", ""), on_water=is_water(place))
            scale = number(at.get("scale"), 0) / _USUAL_SCALE[style]
            yield Label(
                text=text,
                hex=place,
                offset=offset,
                size=round(min(max(scale, 0.5), 12), 2) if scale > 0 else 1,
                angle=(number(label.get("rotate"), 0) + 180) % 360 - 180,
                gm_only=level.is_secret(label),
            ).but(style=style)

    def notes(self) -> Iterator[tuple[Hex, str]]:
        for note in self._level.root.findall("notes/note"):
            title = " ".join(unescaped(note.get("title", "")).split())
            if (place := self._place_of(note, title)) and (text := self._markdown(note, title)):
                yield place, text

    def _place_of(self, note: Element, title: str) -> Hex | None:
        """Its feature's hex, since a note stays behind when the feature is moved."""
        if place := self._hex_of_feature.get(word(note, "parent")):
            return place
        at = self._level.location(note)
        level, x, y = word(at, "viewLevel"), at.get("x"), at.get("y")
        if x is None:
            level, x, y, *_ = [*word(note, "key").split(","), "", ""]
        if not self._level.holds(level, "Notes"):
            return None
        if spot := label_place(self._grid, *self._level.point(x, y)):
            return spot[0]
        self._report.add("Notes off the map, left out", quoted(title))
        return None

    def _markdown(self, note: Element, title: str) -> str:
        body, pictures = markdown_of(note.findtext("notetext") or "")
        if pictures:
            self._report.add("Pictures in notes, left out", quoted(title), pictures)
        if attached := note.get("filename", "").strip().removesuffix("null"):
            self._report.add("Files attached to notes, left out", quoted(attached))
        body = body.removesuffix("/n").strip()  # generated notes end in a mistyped line break
        repeated = title.casefold() in body.partition("\n")[0].casefold() and body.startswith("#")
        heading = f"# {title}" if title and not repeated else ""
        return "\n\n".join(filter(None, [heading, body, *map(_table, note.findall("table"))]))


def _text(label: Element | None) -> str:
    """It comes after the label's `location`."""
    return "" if label is None else unescaped("".join(label.itertext())).strip()


def _style(text: str, preset: str, *, on_water: bool) -> str:
    look = vocabulary().look(text)
    on_water |= vocabulary().path_in(text) == "river" and look == vocabulary().look("river")
    presets = set(words_of(preset))
    if presets & {"city", "village", "town"} and not on_water and look is None:
        return "place"
    if on_water or look in _WATERS:
        return "water"
    return "region" if look or presets & _REGION_STYLES else "place"


def _table(table: Element) -> str:
    """Generated towns list their people and prices in these."""
    headings = [table.attrib[name] for name in sorted(table.attrib) if name.startswith("heading")]
    headings = ["" if heading == "null" else heading for heading in headings]
    lines = unescaped(table.text or "").strip("\n").split("\n")
    rows = [line.rstrip().split("\t") for line in lines if line.strip() not in ("", "/n")]
    if not rows:
        return ""
    while headings and not headings[-1]:
        headings.pop()
    caption = f"## {table.get('key')}\n\n" if word(table, "key") else ""
    return caption + markdown_table([headings, *rows])
