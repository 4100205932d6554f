"""Small pieces of English for the journal."""

from collections.abc import Iterable

from pydantic import Field

from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.sight.appearance import layer_in
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import Knowledge
from hexdesk.world.world import Layer, World

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class WeatherWords(Model):
    wet: str = Field(title="Wet weather")
    harsh: str = Field(title="Harsh weather")
    levels: tuple[str, str, str, str, str] = Field(title="Level", json_schema_extra={"first": 0})
    calm_night: str = Field(title="Level 0 by night")


def listed(items: Iterable[str]) -> str:
    """a, b and c"""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: float, unit: str, plural: str = "") -> str:
    return f"{number:g} {unit if number == 1 else plural or unit + 's'}"


def duration(hours: float) -> str:
    """2 days and 3 hours"""
    days, rest = divmod(max(round(hours), 1), 24)
    return listed(counted(count, unit) for count, unit in ((days, "day"), (rest, "hour")) if count)


def hours_and_minutes(hours: float) -> str:
    """2 hours 40 minutes"""
    whole, minutes = divmod(round(hours * 60), 60)
    parts = [counted(whole, "hour")] * bool(whole or not minutes)
    return " ".join(parts + [counted(minutes, "minute")] * bool(minutes))


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return full_stop(capital(text.strip()))


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", '"', "”")) else text + "."


def ground(world: World, place: Hex) -> str:
    terrain = world.terrain_at(place)
    return terrain.name.lower() if terrain else "unpainted ground"


def drawn_ground(knowledge: Knowledge, place: Hex) -> str:
    """What the players' map has at one of its places."""
    land = knowledge.drawn.land.get(pack(*to_arrays([place])))
    terrain = knowledge.terrains.get(int(layer_in(land, Layer.TERRAIN)[0]))
    return terrain.name.lower() if terrain else "unpainted ground"


def named(world: World, place: Hex) -> str:
    """0304 (forest)"""
    return f"{world.grid.number(place)} ({ground(world, place)})"


def whereabouts(world: World, origin: Hex, target: Hex) -> str:
    """four hexes north-east"""
    distance = origin.distance(target)
    if world.settings.plan:
        return f"to the {world.grid.bearing(origin, target)}" if distance else "here"
    if distance == 0:
        return "in this hex"
    count = _NUMBERS[distance] if distance < len(_NUMBERS) else distance
    return f"{count} {'hex' if distance == 1 else 'hexes'} {world.grid.bearing(origin, target)}"


def part_of_hex(world: World, sextant: int | None) -> str:
    return f"sextant {sextant} ({world.grid.compass(sextant)})" if sextant else "the centre"
