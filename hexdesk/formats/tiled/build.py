"""From a Tiled map to a world."""

from pydantic import ValidationError

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.references import UnusableFile
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Imported, Report, quoted
from hexdesk.formats.presumed_secrets import PresumedSecrets
from hexdesk.formats.tiled.art import as_png
from hexdesk.formats.tiled.files import LinkedFiles
from hexdesk.formats.tiled.geometry import TiledGeometry
from hexdesk.formats.tiled.model import TiledLayer, TiledMap, flattened
from hexdesk.formats.tiled.objects import ObjectReader
from hexdesk.formats.tiled.properties import COURSES, DECOR, MARKS, OWN, RoundTripData
from hexdesk.formats.tiled.round_trip import DataLayers, StaggerRepair, restore_layers
from hexdesk.formats.tiled.sources import note_art
from hexdesk.formats.tiled.tile_layers import TileLayers
from hexdesk.formats.tiled.tiles import TileLookup
from hexdesk.formats.tiled.tmx import Content, content_of
from hexdesk.grid.grid import Area
from hexdesk.world.things import Backdrop, HexKey
from hexdesk.world.world import Layer, World, numbered

_OTHER_GRIDS = {"orthogonal": "square", "isometric": "diamond", "staggered": "diamond"}
_MARKS = "marks"  # stands for a type of layer
_READINGS = {"all": "All visible tile layers", "lowest": "Only the lowest tile layer"}


def read_map(source: Source) -> Imported:
    tiled, report = _hex_map(content_of(source)), Report()
    files = LinkedFiles(source.path.parent, report)
    tiles, layers = TileLookup(tiled.tilesets, files.home, files), _layers(tiled, report)
    note_art(files.home, tiled.tilesets, layers["imagelayer"])
    saved, data_layers = (
        _round_trip_data(tiled, report),
        DataLayers(tiled, layers[_MARKS], tiles),
    )
    shift = data_layers.shift() if saved else (0, 0)
    repair = _repair(tiled, saved, shift, layers["objectgroup"], report)
    geometry = TiledGeometry(repair.tiled if repair else tiled)
    tile_layers = TileLayers(layers["tilelayer"], geometry, tiles, report)
    area = tile_layers.extent() if tiled.infinite else None
    if not (area or (tiled.width and tiled.height)):
        raise Refusal("this Tiled map has no width or no height")
    area = area or Area(0, 0, tiled.width - 1, tiled.height - 1)
    first = (1, 1)
    if saved:  # every hex keeps its number, and so links in notes stay true
        old = saved.grid
        first = old.first_column + area.left - shift[0], old.first_row + area.top - shift[1]
    world = World(geometry.cover(area, first, tile_layers.offset).within_limits(), {})
    if saved:
        world.grid = world.grid.but(numbering=saved.grid.numbering)
        world.settings = saved.settings.but(backdrop=None)
    ours = OWN in tiled.properties or data_layers.gm_only
    presumed = (
        restore_layers(world, saved, data_layers, area, report) if ours else PresumedSecrets()
    )

    readings = _READINGS if len(tile_layers.shown) > 1 else {}
    if readings and source.reading == "lowest":
        readings = dict(reversed(readings.items()))
        for placed in tile_layers.shown[1:]:
            report.add("Upper tile layers, left out", quoted(placed.layer.name))
        del tile_layers.shown[1:]
    terrains = tile_layers.paint(world, area)
    for layer in layers["imagelayer"]:
        if tile_layers.shown or world.settings.backdrop or not layer.visible:
            report.add("Image layers, left out", quoted(layer.name))
        else:
            _lay_picture(world, layer, geometry, files, report)

    objects = ObjectReader(world, geometry, tiles, files, report, repair)
    objects.read(layers["objectgroup"])
    for place, notes in tile_layers.hidden_notes(world, area):
        objects.add_note(place, HexKey(notes=notes))
    built = World(
        world.grid,
        terrains,
        layers=world.layers,
        sites=numbered(objects.sites),
        paths=numbered(objects.paths),
        labels=numbered(objects.labels),
        key=objects.key,
        regions=saved.regions if saved else None,
        tables=saved.tables if saved else (),
        settings=world.settings,
        pictures=world.pictures,
    )
    for key, site in reversed(built.sites.ordered().items()):
        realm = built.value(Layer.REALM, site.hex)
        if saved and realm and saved.capitals.get(realm) == site.name:
            built.regions.put(realm, built.regions[realm].but(capital=key)).apply()
    return Imported(built, report.lines(), dict(readings), presumed)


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


def _layers(tiled: TiledMap, report: Report) -> dict[str, list[TiledLayer]]:
    """By type, and our own layers of marks apart."""
    by_type: dict[str, list[TiledLayer]] = {"tilelayer": [], "objectgroup": [], "imagelayer": []}
    data_layers: list[TiledLayer] = []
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
            (data_layers if mark else by_type[layer.type]).extend([] if empty else [layer])
    return by_type | {_MARKS: data_layers}


def _round_trip_data(tiled: TiledMap, report: Report) -> RoundTripData | None:
    for name in sorted(tiled.properties.keys() - {OWN}):
        report.add("Properties of the map, left out", quoted(name))
    if OWN not in tiled.properties:
        return None
    try:
        saved = RoundTripData.model_validate_json(tiled.properties[OWN])
        saved.grid.within_limits()  # which says how far its layers may unpack
    except (ValidationError, Refusal):
        report.add("The map's hexdesk property is damaged: heights, regions and tables are lost")
        return None
    return saved


def _repair(
    tiled: TiledMap,
    saved: RoundTripData | None,
    shift: tuple[int, int],
    layers: list[TiledLayer],
    report: Report,
) -> StaggerRepair | None:
    flat = tiled.staggeraxis == "x"
    if not (saved and saved.grid.flat == flat and shift[not flat] % 2):
        return None
    items = [item for layer in layers for item in layer.objects]
    repair = StaggerRepair(tiled, saved, shift, items)
    if repair.tiled.staggerindex != tiled.staggerindex:
        lines = "column" if flat else "row"
        report.add(f"Resizing in Tiled made every other {lines} slip by a hex; they are put back")
    return repair


def _lay_picture(
    world: World, layer: TiledLayer, geometry: TiledGeometry, files: LinkedFiles, report: Report
) -> None:
    """A map of no tiles may be a picture with a grid over it."""
    try:
        picture = files.picture(files.home, layer, at_home=True)
        corner = complex(layer.offsetx, layer.offsety)
        near, far = (
            geometry.from_tiled(corner),
            geometry.from_tiled(corner + complex(*picture.size)),
        )
        box = near.real, near.imag, far.real, far.imag
        backdrop = Backdrop(picture=world.add_picture(as_png(picture)), box=box)
        world.settings = world.settings.but(backdrop=backdrop)
    except UnusableFile as fault:
        files.missed("Pictures", layer.image, fault)
    except ValidationError:
        report.add("Image layers, left out", quoted(layer.name))
