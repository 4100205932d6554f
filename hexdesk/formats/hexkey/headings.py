"""What each column of a hex key holds."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.formats.hexkey.secrecy import mentioned
from hexdesk.world.things import Visibility


class Field(Enum):
    """What a column holds. The value lists its usual headings, without spaces or punctuation."""

    HEX = (
        "hex hexes hexno hexnr hexnum hexnumber hexkey hexid hexref hexcode hexcoordinates "
        "hexlocation hexposition hexcoord hexcoords hexagon coord coords coordinate coordinates "
        "hexfeld hexagone hexágono"
    )
    # Matched with the map's labels and sites, where no column holds hexes.
    MARK = "no nr num number key id ref label"
    COLUMN = "x q col column hexx"
    ROW = "y r row hexy"
    TERRAIN = "terrain terrains terraintype biome landscape gelände terreno"
    ELEVATION = "elevation elev height altitude alt"
    SITE = (
        "site sites sitename poi pointofinterest pointsofinterest feature features location "
        "place settlement ort lieu lugar"
    )
    NAME = "name title nom nombre nome"  # the site's, unless another column holds that
    LEAD = "freetext"  # the first words of an entry in prose, which may or may not be public
    KIND = "kind icon sitekind sitetype symbol"
    SEXTANT = "sextant sector wedge"
    VISIBILITY = "visibility visible vis discovery secrecy sichtbarkeit visibilité visibilidad"
    HIDDEN = "hidden ishidden"
    SECRET = "secret secrets issecret gmonly dmonly"
    LANDMARK = "landmark islandmark"
    NOTES = (
        "notes note description desc details text comment comments gmnotes dmnotes contents "
        "notizen beschreibung notas descripción descrição descrizione"
    )
    SITE_HEIGHT = "siteheight"
    CUES = "cue cues"
    HOOK = "hook hooks"
    PLAYER_NAME = "playername playersname"
    PLAYER_TEXT = "playertext playerstext"
    TAGS = "tags"
    NAMESAKE = "namesake"  # tells apart sites that share a hex, a sextant and a name
    GRID = "grid"
    # Kept in the notes, after their heading.
    EXTRA = (
        "encounter encounters danger treasure rumour rumours rumor rumors npc npcs "
        "inhabitants faction region theme themes author link"
    )
    UNKNOWN = ""

    __hash__ = object.__hash__  # an Enum's own is slow, and every cell of a key needs it


ONE_COLUMN_ONLY = (
    *(Field.HEX, Field.MARK, Field.COLUMN, Field.ROW, Field.TERRAIN, Field.ELEVATION),
    *(Field.KIND, Field.SEXTANT, Field.PLAYER_NAME, Field.GRID),
)
_FIELD_OF = {heading: field for field in Field for heading in field.value.split()}
_ASIDE = re.compile(r"[(\[].*")
_UNITS = ("in", "ft", "feet", "m", "metres", "meters")
_LONGEST_HEADING = 60
_SHOWING = {"visible", "visibility", "public", "show", "shown", "known", "revealed", "discovered"}


@lru_cache(maxsize=1024)
def field_of(heading: str) -> Field:
    if heading.strip() in ("#", "№"):
        return Field.MARK
    heading = _ASIDE.sub("", heading[:_LONGEST_HEADING])
    if re.search(r"\d{3}", heading):  # "Hex 0304" is a value, though "Site 2" is a heading
        return Field.UNKNOWN
    name = "".join(word for word in words_of(heading) if word not in _UNITS)
    return _FIELD_OF.get(name, Field.UNKNOWN)


def flag_in(heading: str) -> Field | None:
    """What a yes under this heading would say: that a site is secret, hidden or visible."""
    heading = heading[:_LONGEST_HEADING]
    if (field := field_of(heading)) in (Field.VISIBILITY, Field.HIDDEN, Field.SECRET):
        return field
    words = set(words_of(heading))
    level = mentioned(" ".join(words_of(heading))) or (
        Visibility.HIDDEN if "hide" in words else None
    )
    denied = bool(words & {"not", "no"})
    if level and not (denied and level is Visibility.HIDDEN):
        return Field[level.name]
    if words & _SHOWING or words - {"for", "to"} in ({"players"}, {"player"}):
        return Field.SECRET if denied else Field.VISIBILITY
    return None


def misspelt_field(heading: str) -> Field:
    close = get_close_matches("".join(words_of(heading[:_LONGEST_HEADING])), _FIELD_OF, 1, 0.85)
    return _FIELD_OF[close[0]] if close else Field.UNKNOWN


def placing_column(fields: Sequence[Field]) -> int | None:
    """The column that says where each row belongs."""
    paired = [Field.COLUMN] if Field.ROW in fields else []
    return next((fields.index(f) for f in (Field.HEX, *paired, Field.MARK) if f in fields), None)


def in_metres(heading: str) -> bool:
    return not {"m", "metres", "meters"}.isdisjoint(words_of(heading))
