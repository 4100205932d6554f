"""From a Tiled map to a world."""

from pydantic import ValidationError

from hexdesk.base.errors import Refusal
from hexdesk.formats.doubts import Doubts
from hexdesk.formats.imported import Imported, Report, quoted
from hexdesk.formats.references import Unusable
from hexdesk.formats.source import Source
from hexdesk.formats.tiled.art import as_png
from hexdesk.formats.tiled.files import Files
from hexdesk.formats.tiled.ground import Ground
from hexdesk.formats.tiled.lattice import Lattice
from hexdesk.formats.tiled.model import MapLayer, TiledMap, flattened
from hexdesk.formats.tiled.objects import Objects
from hexdesk.formats.tiled.properties import COURSES, DECOR, MARKS, OWN, Extras
from hexdesk.formats.tiled.returned import Marks, Restagger, restore_layers
from hexdesk.formats.tiled.sources import note_art
from hexdesk.formats.tiled.tiles import Tiles
from hexdesk.formats.tiled.tmx import Content, content_of
from hexdesk.grid.grid import Area
from hexdesk.world.things import Backdrop, HexKey
from hexdesk.world.world import World, numbered

_OTHER_GRIDS = {"orthogonal": "square", "isometric": "diamond", "staggered": "diamond"}
_MARKS = "marks"  # stands for a type of layer
_READINGS = {"all": "All visible tile layers", "lowest": "Only the lowest tile layer"}


def read_map(source: Source) -> Imported:
    tiled, report = _hex_map(content_of(source)), Report()
    files = Files(source.path.parent, report)
    tiles, layers = Tiles(tiled.tilesets, files.home, files), _layers(tiled, report)
    note_art(files.home, tiled.tilesets, layers["imagelayer"])
    extras, marks = _extras(tiled, report), Marks(tiled, layers[_MARKS], tiles)
    shift = marks.shift() if extras else (0, 0)
    restagger = _restagger(tiled, extras, shift, layers["objectgroup"], report)
    lattice = Lattice(restagger.tiled if restagger else tiled)
    ground = Ground(layers["tilelayer"], lattice, tiles, report)
    area = ground.extent() if tiled.infinite else None
    if not (area or (tiled.width and tiled.height)):
        raise Refusal("this Tiled map has no width or no height")
    area = area or Area(0, 0, tiled.width - 1, tiled.height - 1)
    first = (1, 1)
    if extras:  # every hex keeps its number, and so links in notes stay true
        old = extras.grid
        first = old.first_column + area.left - shift[0], old.first_row + area.top - shift[1]
    world = World(lattice.cover(area, first, ground.offset).within_limits(), {})
    if extras:
        world.grid = world.grid.but(numbering=extras.grid.numbering)
        world.settings = extras.settings.but(backdrop=None)
    ours = OWN in tiled.properties or marks.gm_only
    doubts = restore_layers(world, extras, marks, area, report) if ours else Doubts()

    readings = _READINGS if len(ground.shown) > 1 else {}
    if readings and source.reading == "lowest":
        readings = dict(reversed(readings.items()))
        for laid in ground.shown[1:]:
            report.add("Upper tile layers, left out", quoted(laid.layer.name))
        del ground.shown[1:]
    terrains = ground.paint(world, area)
    for layer in layers["imagelayer"]:
        if ground.shown or world.settings.backdrop or not layer.visible:
            report.add("Image layers, left out", quoted(layer.name))
        else:
            _lay_picture(world, layer, lattice, files, report)

    objects = Objects(world, lattice, tiles, files, report, restagger)
    objects.read(layers["objectgroup"])
    for place, notes in ground.hidden_notes(world, area):
        objects.add_note(place, HexKey(notes=notes))
    built = World(
        world.grid,
        terrains,
        layers=world.layers,
        sites=numbered(objects.sites),
        paths=numbered(objects.paths),
        labels=numbered(objects.labels),
        key=objects.key,
        regions=extras.regions if extras else None,
        tables=extras.tables if extras else (),
        settings=world.settings,
        pictures=world.pictures,
    )
    return Imported(built, report.lines(), dict(readings), doubts)


def _hex_map(content: Content) -> TiledMap:
    orientation = content.get("orientation")
    if content.get("type") == "tileset" or (not orientation and "tilewidth" in content):
        raise Refusal("this is a Tiled tile set; open the map that uses it")
    if not orientation:
        raise Refusal("this is not a Tiled map")
    if orientation != "hexagonal":
        shape = _OTHER_GRIDS.get(orientation, "other") if isinstance(orientation, str) else "other"
        raise Refusal(f"this Tiled map is not a hex map: it has {shape} tiles")
    return TiledMap.of(content)


def _layers(tiled: TiledMap, report: Report) -> dict[str, list[MapLayer]]:
    """By type, and our own layers of marks apart."""
    by_type: dict[str, list[MapLayer]] = {"tilelayer": [], "objectgroup": [], "imagelayer": []}
    marks: list[MapLayer] = []
    given = [
        layer.model_copy(update={"visible": True})
        if layer.properties.get(OWN) == COURSES
        else layer
        for layer in tiled.layers
        if layer.properties.get(OWN) != DECOR
    ]
    for layer in flattened(given, report):
        if layer.type not in by_type:
            report.add("Layers of an unknown kind, left out", quoted(layer.name))
        elif layer.properties.get(OWN) != DECOR:
            # An infinite map's empty layer has a size but no cells.
            empty = (
                tiled.infinite and layer.type == "tilelayer" and not (layer.chunks or layer.data)
            )
            mark = layer.type == "tilelayer" and layer.properties.get(OWN) in MARKS
            (marks if mark else by_type[layer.type]).extend([] if empty else [layer])
    return by_type | {_MARKS: marks}


def _extras(tiled: TiledMap, report: Report) -> Extras | None:
    for name in sorted(tiled.properties.keys() - {OWN}):
        report.add("Properties of the map, left out", quoted(name))
    if OWN not in tiled.properties:
        return None
    try:
        return Extras.model_validate_json(tiled.properties[OWN])
    except ValidationError:
        report.add("The map's hexdesk property is damaged: heights, regions and tables are lost")
        return None


def _restagger(
    tiled: TiledMap,
    extras: Extras | None,
    shift: tuple[int, int],
    layers: list[MapLayer],
    report: Report,
) -> Restagger | None:
    flat = tiled.staggeraxis == "x"
    if not (extras and extras.grid.flat == flat and shift[not flat] % 2):
        return None
    things = [thing for layer in layers for thing in layer.objects]
    restagger = Restagger(tiled, extras, shift, things)
    if restagger.tiled.staggerindex != tiled.staggerindex:
        lines = "column" if flat else "row"
        report.add(f"Resizing in Tiled made every other {lines} slip by a hex; they are put back")
    return restagger


def _lay_picture(
    world: World, layer: MapLayer, lattice: Lattice, files: Files, report: Report
) -> None:
    """A map of no tiles may be a picture with a grid over it."""
    try:
        picture = files.picture(files.home, layer, at_home=True)
        corner = complex(layer.offsetx, layer.offsety)
        near, far = lattice.from_tiled(corner), lattice.from_tiled(corner + complex(*picture.size))
        box = near.real, near.imag, far.real, far.imag
        backdrop = Backdrop(picture=world.add_picture(as_png(picture)), box=box)
        world.settings = world.settings.but(backdrop=backdrop)
    except Unusable as fault:
        files.missed("Pictures", layer.image, fault)
    except ValidationError:
        report.add("Image layers, left out", quoted(layer.name))
