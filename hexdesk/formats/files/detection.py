"""Telling which program a file is from, and naming those that hexdesk cannot read."""

import re
from enum import StrEnum

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.parsing import GZIP_MARK
from hexdesk.formats.files.source import SAVE_AS_UTF8, Source

_HEAD_BYTES = 2**16
_OTHER_WORKBOOK = "a workbook that hexdesk cannot read; save it as XLSX or CSV"

# What the start of a file holds, and what that makes it. The first match counts.
_SIGNATURES = (
    (rb"\A(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0)", "a picture"),
    (rb"\A%PDF", "a PDF document"),
    (rb"\APK.*(opendocument\.spreadsheet|Index/Document\.iwa)", _OTHER_WORKBOOK),
    (rb"\APK.*(word/|opendocument\.text)", "a word processor's document"),
    (rb"\APK\x03\x04", "a zip archive; unpack it first"),
    (rb"\A\xd0\xcf\x11\xe0", "an old Office workbook or document; save a hex key as XLSX or CSV"),
    (rb"\A\{\\rtf", "a rich text document; save it as plain text"),
)
_SVG = re.compile(rb"(<[?!][^>]*>\s*)*<svg\b")
# The same for programs whose maps hexdesk does not read, looked for in `Source.head`. Each is tied
# to its format's syntax, since a GM's notes may well mention the program.
_OTHER_PROGRAMS = (
    (rb"\A(<|[^\n]{0,200}ustar).*(\bhexagon-in2\b|\bhexline\b|hextml\.playest)", "HexTML"),
    (rb"\A<.*<title>[^<]{0,200}\b(?i:hextml)", "HexTML"),
    (rb'\A\{\s*"header"\s*:\s*\{[^{}]*"creation_build"', "Dungeondraft"),
    (rb'\A\{.*"map_origin"\s*:.*"pixels_per_grid"\s*:', "a Universal VTT exporter"),
    (rb'\A\{\s*"__header__"\s*:\s*\{[^{}]*"LDtk', "LDtk"),
    (rb"\AFCW \(FastCAD", "Campaign Cartographer"),
    (rb"\A8BPS", "Photoshop"),
    (rb"\Agimp xcf", "GIMP"),
)
# Where the content tells nothing, as in a packed file, the name may.
_PROGRAM_OF_SUFFIX = {
    ".wonderdraft_map": "Wonderdraft",
    ".dungeondraft_map": "Dungeondraft",
    ".fcw": "Campaign Cartographer",
    ".rpmap": "MapTool",
    ".cmpgn": "MapTool",
    ".ink": "Inkarnate",
    ".ds": "Dungeon Scrawl",
    ".dam": "Dungeon Alchemist",
    ".owlbear": "Owlbear Rodeo",
    ".ob2": "Owlbear Rodeo",
    ".kra": "Krita",
}
_HEXMAKER = re.compile(rb"---\s(?:(?![\r\n]---).)*?(?<=[\r\n])hexmaker-map: *[\"']?\d", re.DOTALL)
_AZGAAR = re.compile(
    rb'\d[\w.]*\|File[^|]{1,30}azgaar|\{\s*"info"\s*:\s*\{[^{}]*"(Azgaar|mapName")', re.IGNORECASE
)
_PERILOUS_SHORES = re.compile(
    rb'"origin"\s*:\s*"http[^"]*(perilous-shores|watabou[^"]*/realm)|"hexes"\s*:\s*\{\s*"q-?\d+_r'
)
_WEB_PAGE = re.compile(rb"(<[?!][^>]*>\s*)*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_WORLDOGRAPHER = re.compile(rb"(?=<).{0,1000}?<map\s[^>]*(hexOrientation|WORLD-CONFIG)", re.DOTALL)
_HEXOGRAPHER = re.compile(rb"\d{1,12},\d{1,12},[^\n]{0,200}Hexographer")
_TILED_XML = re.compile(rb"<(map|tileset)\s[^>]*\btilewidth\s*=")
_TILED_JSON = re.compile(rb'"(tilewidth|tiledversion|hexsidelength|staggeraxis)"\s*:')
# A tool that sorts the keys puts pictures before the hexes.
_HEXFRIEND_KEYS = (b'"TerrainField"', b'"texId"', b'"seperator"', b'"hexarray"')
_LINE_ABOVE_JSON = re.compile(rb'(```|//|/\*)[^\r\n]{0,200}\s+\{\s*"')
_HEX_KIT_KEYS = (b'"layers"', b'"source"', b'"mirror"')
_END_BYTES = 2**12
_CALENDAR = re.compile(rb'"(numberOfDays|global_week|static_data|exportVersion)"\s*:')


class Program(StrEnum):
    """A map editor whose files hexdesk reads, and can recognise by their contents."""

    WORLDOGRAPHER = "Worldographer"
    HEXOGRAPHER = "Hexographer"
    HEXFRIEND = "Hexfriend"
    HEX_KIT = "Hex Kit"
    TILED = "Tiled"
    HEXMAKER = "Hexmaker"
    AZGAAR = "Fantasy Map Generator"
    PERILOUS_SHORES = "Perilous Shores"


def program_of(source: Source) -> Program | None:
    """The map editor that wrote a file. Text Mapper has no header to know it by."""
    head, suffix = source.head, source.path.suffix.lower()
    if _WORLDOGRAPHER.match(head):
        return Program.WORLDOGRAPHER
    if _HEXOGRAPHER.match(head):
        return Program.HEXOGRAPHER
    if _HEXMAKER.match(head):
        return Program.HEXMAKER
    if _AZGAAR.match(head):
        return Program.AZGAAR
    if head.startswith(b"<"):
        return Program.TILED if suffix == ".tmx" or _TILED_XML.search(head, 0, _END_BYTES) else None
    if not head.startswith(b"{"):
        return None
    if _PERILOUS_SHORES.search(head):
        return Program.PERILOUS_SHORES
    if any(key in head for key in _HEXFRIEND_KEYS):
        return Program.HEXFRIEND
    if b'"infoLayer"' in head or all(key in head for key in _HEX_KIT_KEYS):
        return Program.HEX_KIT
    # Tiled sorts its keys, so most of the distinctive ones come after the layers.
    ends = head[:_END_BYTES] + source.data[-_END_BYTES:].replace(b"\0", b"")
    if suffix == ".tmj" or _TILED_JSON.search(ends):
        return Program.TILED
    # A tool that sorts the keys moves this away from the start.
    return Program.AZGAAR if b"Azgaar's Fantasy Map Generator output" in source.data else None


def is_calendar(source: Source) -> bool:
    """From Simple Calendar or Fantasy Calendar. Events may fill the start of the file."""
    ends = source.head + source.data[-_HEAD_BYTES:].replace(b"\0", b"")
    return ends.startswith(b"{") and _CALENDAR.search(ends) is not None


def refuse_foreign(source: Source) -> None:
    """For readers of keys and tables, to whom other programs' maps are foreign too."""
    refuse_unreadable(source)
    if program := program_of(source):
        raise Refusal(f"this is a {program} map; open it with File > Open")


def refuse_unreadable(source: Source) -> None:
    """Refuse a picture, a document or the like, saying what it is. An XLSX workbook passes."""
    if source.is_workbook:
        return
    if _SVG.match(source.head):
        raise Refusal("this is a picture")
    if is_calendar(source) and not program_of(source):
        raise Refusal("this is a calendar; open a map, and import the calendar into it")
    for pattern, program in _OTHER_PROGRAMS:
        if re.match(pattern, source.head, re.DOTALL) and not program_of(source):
            raise _made_by(program)
    for pattern, description in _SIGNATURES:
        if re.search(pattern, source.data[:_HEAD_BYTES], re.DOTALL):
            _refuse_by_name(source)
            raise Refusal(f"this is {description}")


def refuse_wrapped_json(source: Source) -> None:
    """As it is copied from a chat, or annotated."""
    if _LINE_ABOVE_JSON.match(source.head):
        raise Refusal("this JSON has a comment or a code fence around it; take those lines out")


def refuse_unknown(source: Source) -> None:
    """For a file in which no reader has found anything: say what it is, if that can be told."""
    _refuse_by_name(source)
    if _WEB_PAGE.match(source.head):
        raise Refusal("this is a web page, in which hexdesk finds no map")


def _refuse_by_name(source: Source) -> None:
    if program := _PROGRAM_OF_SUFFIX.get(source.path.suffix.lower()):
        raise _made_by(program)


def _made_by(program: str) -> Refusal:
    return Refusal(
        f"this file is from {program}, whose files hexdesk cannot read; export a picture from it, "
        "and use File > Start from a picture"
    )


def require_text(source: Source) -> None:
    if not source.text:
        refuse_unknown(source)
    if source.data.startswith(GZIP_MARK):
        raise Refusal("this packed file is damaged or cut short, or holds no hex map")
    if not source.text:
        raise Refusal(
            "this is no map that hexdesk knows, nor plain text in an encoding that it can tell; "
            f"if it is text, {SAVE_AS_UTF8}"
        )
