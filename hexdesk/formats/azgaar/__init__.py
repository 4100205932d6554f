"""Worlds from Azgaar's Fantasy Map Generator, which are made of polygons and not of hexes."""

from functools import partial

from hexdesk.formats.azgaar.build import lay_hexes
from hexdesk.formats.azgaar.json_export import read_export
from hexdesk.formats.azgaar.map_file import read_save
from hexdesk.formats.files.source import Source
from hexdesk.formats.imported import Imported


def read_map(source: Source) -> Imported:
    text = source.markup()
    content = read_export(text) if text.startswith("{") else read_save(text)
    content.title = content.title or source.path.stem
    imported = lay_hexes(content, source.hexing)
    imported.hexless = partial(lay_hexes, content)
    return imported
