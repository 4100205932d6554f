"""The fields of a map style. Each style is a file in `resources/styles`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexdesk.world.styles import FontName


class Paint(NamedTuple):
    """A colour, and an opacity from 0 to 1."""

    colour: str
    opacity: float


class Wash(NamedTuple):
    """What becomes of a terrain's own colour: it is greyed, then mixed with a tone."""

    saturation: float  # above 1 it is made brighter instead
    tone: str
    share: float


class DistantStyle(NamedTuple):
    """The ground from far away, in a style whose glyphs are what tells terrains apart."""

    zoom: float  # these washes are used below it
    land: Wash
    water: Wash
    water_lines: Paint | None = None  # horizontal lines on open water


class GroundStyle(NamedTuple):
    """The colours of land and water, their hill shading and their mottling."""

    land: Wash
    water: Wash
    relief: float  # how strongly elevation shades the land
    shade: str  # of slopes in the overview
    light: str
    mottles: tuple[tuple[float, float], ...]  # wavelength in map units, and strength
    stain: tuple[float, float, float]  # how much they change red, green and blue
    distant: DistantStyle | None = None
    woods: Paint | None = None  # the shade under a wood, which gives it an edge
    ranges: Paint | None = None  # and under a range
    shoals: Paint | None = None  # on the water near land
    deeps: Paint | None = None  # and on all water, under that
    flat: bool = False  # each hex is one colour, and the coast follows its edges


class CoastStyle(NamedTuple):
    """The shoreline, and the bands along either side of it."""

    line: Paint
    weight: float
    beach: Paint
    shelf: Paint  # far out to sea
    shallows: Paint  # close in
    shadow: float
    ripple: str  # the colour of ripples and hatching
    ripples: tuple[tuple[float, float], ...]  # map units offshore, and opacity
    far_ripples: tuple[tuple[float, float], ...]  # for when those would run together
    hatching: float = 0  # the opacity of horizontal strokes that run out from the shore


class GlyphStyle(NamedTuple):
    """Which glyphs the terrains get."""

    looks: str  # a file in `resources/glyphs`
    fill: str | None = None  # replaces every colour but the pen's
    centred: bool = False  # one in the middle of each hex, which only a site displaces


class BuildingStyle(NamedTuple):
    """The colours of the drawings of sites. "none" leaves a part out."""

    line: str
    hatch: str
    wall: str
    wall_shade: str
    stone: str
    stone_shade: str
    wood: str
    wood_shade: str
    roof: str
    roof_shade: str
    slate: str
    thatch: str
    leaf: str
    flag: str
    ground: str
    margin: str  # sets a drawing off from the terrain behind it
    cleared: float  # the margin's opacity
    weight: float  # of the line, in hundredths of a map unit


class WayStyle(NamedTuple):
    """The colours of rivers, roads, trails, borders, cliffs and canyons."""

    stream: str  # a river too thin to have banks
    river: str
    bank: str
    road: str
    road_edge: str
    trail: str
    border: str
    border_band: float  # opacity
    rock: str  # the line of cliffs and canyons
    scree: str
    canyon: str
    chasm: str
    river_width: float = 1
    trail_bed: str | None = None  # under its dashes; None is the road's colour
    own: Wash = Wash(1, "#000000", 0)  # of the colours of the GM's own kinds


class Fonts(NamedTuple):
    """The typefaces of names. None is the usual one of each."""

    place: FontName | None = None
    region: FontName | None = None
    water: FontName | None = None


class LetteringStyle(NamedTuple):
    """The colours of text, and the halo around it."""

    water: str
    region: str
    hand: str  # of the players' own notes, pins and trail
    numbers: Paint
    halo: float = 0.88  # opacity
    halo_width: float = 1  # line art needs a wider halo than colour does
    fonts: Fonts = Fonts()
    number_size: float = 1
    numbers_below: bool = False  # at the foot of each hex


class GridStyle(NamedTuple):
    """The opacities of the hex grid and of other outlines."""

    gm: float
    players: float
    rim: float  # of the whole map
    regions: float = 0.6  # of the dots between them
    colour: str | None = None  # of the hex grid; None is the ink
    weight: float = 1


class GmOnlyStyle(NamedTuple):
    """How GM-only things stand out."""

    ink: str
    wash: float  # the opacity of that ink over a hex
    fill: str | None = None  # inside a road or river
    shaped: bool = False  # also by diamonds, hatching and bracketed italics


class FogStyle(NamedTuple):
    """How the map shows what the party knows."""

    fog: str
    fog_rim: Paint  # on the known ground beside it
    fog_grid: Paint  # the grid in the fog
    haze: Paint  # over what the players have seen but not visited
    veil: Paint  # on the GM's map, over what the party does not know
    frontier: Paint  # the edge of that veil
    fog_line: float = 0  # the opacity of a line along the fog
    haze_line: float = 0  # and of one around what has been visited


class SketchStyle(NamedTuple):
    """The colours of what players know only from a map that they were given."""

    paper: str
    pencil: str
    water: str
    shading: float  # the opacity of the strokes of each terrain's colour


class LandscapeStyle(NamedTuple):
    """How the view from a hex is painted."""

    line: float  # the opacity of the pen along ridges
    plates: tuple[str, str, str]  # behind names, of their letters, and of trim
    paleness: float = 0  # how far colours are thinned before they are lit
    wash: float = 1  # how much of the painting lies on the paper
    hatching: float = 0  # the opacity of the strokes that stand for shade


class OrnamentStyle(NamedTuple):
    """The frame, title, compass and panels of an export, which lie on the halo's colour."""

    frame: Literal["graduated", "vine", "key", "hexes"]
    cartouche: Literal["plaque", "ribbon", "scroll", "hex"]
    rose: Literal["mariner", "portolan", "engraved", "hex"]
    accent: str
    trim: str
    notch: float  # ems that are bitten from the corners of a panel
    panel: str | None = None  # behind the legend; None is the halo's colour


@dataclass(frozen=True, eq=False)  # none ever changes, so caches can go by identity
class MapStyle:
    """All the colours, weights and glyphs of one style. No code asks which style it has."""

    paper: str
    ink: str
    halo: str
    desk: str
    party: str
    shadow: float  # the opacity of the shadows of badges, cliffs and the map itself
    ground: GroundStyle
    coast: CoastStyle
    glyphs: GlyphStyle
    ways: WayStyle
    text: LetteringStyle
    grid: GridStyle
    secrets: GmOnlyStyle
    knowledge: FogStyle
    sketch: SketchStyle
    landscape: LandscapeStyle
    ornaments: OrnamentStyle
    buildings: BuildingStyle | None = None  # without them, every site has a badge
    season: str = ""  # only `seasons.seasonal_style` sets it
    freehand: bool = False  # markers are ringed as if by hand
