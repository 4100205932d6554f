"""The terrains of a map that is being imported or merged into."""

import colorsys
import unicodedata
from collections import Counter
from collections.abc import Mapping

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_LAYER_ID
from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.imported import Report, quoted
from hexdesk.world.catalogue import site_kinds, stock_terrains
from hexdesk.world.things import PathKind, Terrain

# Stepping round the colour wheel by the golden ratio keeps any number of hues far apart.
_HUE_STEP = 0.618034
# Changes of hue and lightness.
_SHADES = ((0.015, -0.08), (-0.03, 0.06), (-0.04, -0.06), (0.045, 0.04), (0, -0.15), (0.06, -0.1))


class PaletteBuilder:
    """Gives each terrain name an id, whatever the case and width of its letters."""

    def __init__(self, report: Report, existing: Mapping[int, Terrain] | None = None) -> None:
        self.terrains = dict(existing or {})
        self._report = report
        self._ids = {_folded(terrain.name): key for key, terrain in self.terrains.items()}
        self._last_id = max(self.terrains, default=0)
        self._taken = {terrain.colour for terrain in self.terrains.values()}
        self._shades_tried: Counter[str] = Counter()
        # By look, a terrain that has the stock colour. It yields it to one with the stock name.
        self._stock_colour_users: dict[str, int] = {}

    def id_of(self, name: str) -> int:
        """The id of a terrain, which is made from the vocabulary if it is new."""
        if _folded(name) in self._ids:
            return self._ids[_folded(name)]
        words = vocabulary()
        if look := words.look(name) or words.colour_look(name):
            return self.known(name, look)
        return self.unknown(name)

    def named(self, name: str) -> Terrain | None:
        return self.terrains.get(self._ids.get(_folded(name), 0))

    def known(self, name: str, look: str) -> int:
        """The id of a terrain that copies a stock one, in a shade that no other of its look has."""
        if _folded(name) in self._ids:
            return self._ids[_folded(name)]
        stock = stock_terrains()[look]
        colour = self._free_shade(stock)
        if _folded(name) == _folded(stock.name) and look in self._stock_colour_users:
            earlier = self._stock_colour_users.pop(look)
            self.terrains[earlier] = self.terrains[earlier].but(colour=colour)
            colour = stock.colour
        elif colour == stock.colour and _folded(name) != _folded(stock.name):
            self._stock_colour_users[look] = self._last_id + 1
        drinkable = stock.drinkable or vocabulary().path_in(name) is PathKind.RIVER
        return self._add(stock.but(name=name, colour=colour, drinkable=drinkable))

    def unknown(self, name: str, look: str | None = None, colour: str | None = None) -> int:
        """The id of a terrain whose name has no word for terrain. Its colour tells it apart."""
        if _folded(name) in self._ids:
            return self._ids[_folded(name)]
        self._report.add("Unknown terrains, kept by name with a guessed look", quoted(name))
        words = vocabulary()
        kind = words.site_kind(name)
        likely = None if kind else words.likely_look(name)
        stock = stock_terrains()[likely or look or (words.ground(kind) if kind else "plains")]
        if kind and site_kinds()[kind].settlement:
            colour = colour or stock.colour  # the fields round a town are like any others
        elif likely or kind:
            colour = colour or self._free_shade(stock, guessed=True)
        return self._add(stock.but(name=name, colour=colour or self._fresh_colour()))

    def variant(self, terrain: Terrain) -> int:
        """The id of a new terrain that shares its name with another, as its icy form does."""
        return self._add(terrain)

    def with_stock(self) -> dict[int, Terrain]:
        """These terrains, then the stock ones whose names are free, for the GM to paint on with."""
        for terrain in stock_terrains().values():
            if _folded(terrain.name) not in self._ids:
                self._add(terrain)
        return self.terrains

    def _add(self, terrain: Terrain) -> int:
        if self._last_id == MAX_LAYER_ID:
            raise Refusal(f"there are too many different terrains; the limit is {MAX_LAYER_ID:,}")
        self._last_id += 1
        self._ids.setdefault(_folded(terrain.name), self._last_id)
        self.terrains[self._last_id] = terrain
        return self._last_id

    def _free_shade(self, stock: Terrain, *, guessed: bool = False) -> str:
        if not guessed and stock.colour not in self._taken:
            colour = stock.colour
        else:
            for _ in _SHADES:
                colour = _shade(stock.colour, self._shades_tried[stock.look])
                self._shades_tried[stock.look] += 1
                if colour not in self._taken:
                    break
        self._taken.add(colour)
        return colour

    def _fresh_colour(self) -> str:
        lightness = 0.68 + 0.06 * (self._last_id % 3)
        return _colour(0.8 + self._last_id * _HUE_STEP, lightness, 0.4)


def _shade(colour: str, number: int) -> str:
    """Near enough to the colour to be the same sort of country."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    lap, at = divmod(number, len(_SHADES))
    turn, lift = _SHADES[at]
    lightness = min(lightness + lift, 0.97) - 0.04 * (lap * _HUE_STEP % 1)
    return _colour(hue + turn, lightness, saturation)


def _colour(hue: float, lightness: float, saturation: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
