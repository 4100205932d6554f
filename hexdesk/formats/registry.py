"""The map formats that hexdesk imports, told apart by content."""

from pathlib import Path
from typing import NamedTuple

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.detection import (
    Program,
    program_of,
    refuse_unknown,
    refuse_unreadable,
    refuse_wrapped_json,
    require_text,
)
from hexdesk.formats.files.source import OLD_ENCODINGS, Source, opened
from hexdesk.formats.hexing import Hexing
from hexdesk.formats.imported import Imported, Report
from hexdesk.formats.presumed_secrets import KEPT_FROM_PLAYERS, ORDINARY, SECRET, PresumedSecrets


class MapFormat(NamedTuple):
    """An entry in the file dialog. The reader is chosen by content, not by suffix."""

    title: str
    suffixes: tuple[str, ...]


MAP_FORMATS = (
    MapFormat("Worldographer map", (".wxx",)),
    MapFormat("Hexographer map", (".hxm",)),
    MapFormat("Hexfriend map", (".hexfriend",)),
    MapFormat("Hex Kit map", (".map",)),
    MapFormat("Azgaar's Fantasy Map Generator", (".map", ".gz", ".json")),
    MapFormat("Perilous Shores", (".json",)),
    MapFormat("Tiled hex map", (".tmx", ".tmj", ".json")),
    MapFormat("Hex key with terrain", (".csv", ".tsv", ".xlsx", ".md")),
    MapFormat("Hexmaker map", (".md",)),
    MapFormat("Text Mapper map", (".txt", ".md")),
)


def import_map(path: Path, reading: str | None = None, hexing: Hexing | None = None) -> Imported:
    """Raises FileProblem for anything that is not a map that hexdesk can read."""
    with opened(path, reading) as source:
        source.hexing = hexing or source.hexing
        refuse_unreadable(source)
        program = program_of(source)
        imported = _read_program_file(source, program) if program else _read_text_map(source)
        imported.skipped[:0] = source.remarks
        settings = imported.world.settings
        imported.world.settings = settings.but(title=settings.title or path.stem)
        if imported.presumed:
            _offer_secrecy_readings(imported, ordinary=reading == ORDINARY)
        return imported


def _offer_secrecy_readings(imported: Imported, *, ordinary: bool) -> None:
    """Two more readings, for the command line. The window has a button."""
    ways = {SECRET: "What may be GM-only is secret", ORDINARY: "What may be GM-only is ordinary"}
    if ordinary:
        for edit in imported.presumed.made_ordinary(imported.world):
            edit.apply()
        imported.skipped = [
            line for line in imported.skipped if not line.startswith(KEPT_FROM_PLAYERS)
        ]
        imported.presumed = PresumedSecrets()
    imported.readings = ({ORDINARY: ""} if ordinary else {}) | imported.readings | ways


def _read_program_file(source: Source, program: Program) -> Imported:
    """Only the reader that is needed is loaded. Plain imports let the freezer find them all."""
    match program:
        case Program.WORLDOGRAPHER:
            from hexdesk.formats.worldographer import read_map
        case Program.HEXOGRAPHER:
            from hexdesk.formats.hexographer import read_map
        case Program.HEXFRIEND:
            from hexdesk.formats.hexfriend import read_map
        case Program.HEX_KIT:
            from hexdesk.formats.hexkit import read_map
        case Program.HEXMAKER:
            from hexdesk.formats.vault.hexmaker import read_map
        case Program.AZGAAR:
            from hexdesk.formats.azgaar import read_map
        case Program.PERILOUS_SHORES:
            from hexdesk.formats.perilous_shores import read_map
        case Program.TILED:
            from hexdesk.formats.tiled.build import read_map
    # A Tiled map's own tile art shows its rivers.
    return read_map(source) if program is Program.TILED else _with_paths(read_map(source))


def _with_paths(imported: Imported) -> Imported:
    from hexdesk.formats.conversion.named_paths import draw_terrain_paths

    draw_terrain_paths(imported.world, report := Report())
    imported.skipped += report.lines()
    return imported


def _with_encodings(imported: Imported, source: Source) -> Imported:
    """A file that is not in Unicode can be read in each of the old encodings."""
    if source.remarks or source.encoding:
        taken = source.encoding or next(iter(OLD_ENCODINGS))
        imported.readings = {
            name: f"{OLD_ENCODINGS[name]} text" for name in (taken, *OLD_ENCODINGS)
        }
    return imported


def _read_text_map(source: Source) -> Imported:
    """A map that was typed: a hex key with terrain, or else Text Mapper's lines."""
    if not source.is_workbook:
        source.encoding = source.reading if source.reading in OLD_ENCODINGS else None
        refuse_wrapped_json(source)
        if (opening := source.opening) and not _may_be_a_map(opening):
            raise _no_map(opening)
        require_text(source)
    from hexdesk.formats import hexkey

    if imported := hexkey.read_map(source):
        return _with_encodings(imported, source)
    from hexdesk.formats import textmapper

    if imported := textmapper.read_map(source):
        return _with_encodings(_with_paths(imported), source)
    raise _no_map(source)


def _may_be_a_map(opening: Source) -> bool:
    from hexdesk.formats import hexkey, textmapper

    require_text(opening)
    try:
        return bool(hexkey.read_map(opening) or textmapper.read_map(opening))
    except Refusal:  # which the rest of the file may put right
        return True


def _no_map(source: Source) -> Refusal:
    from hexdesk.formats.tables import holds_tables

    if holds_tables(source.path):
        return Refusal("this holds random tables, not a map; open a map, and import them into it")
    refuse_unknown(source)
    return Refusal(
        "no hexes found: expected a map from Worldographer, Hexographer, Tiled, Hex Kit or "
        "Hexfriend, Text Mapper lines such as '0101 forest', "
        "or a table with 'hex' and 'terrain' columns"
    )
