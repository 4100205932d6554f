"""`convert` and `generate`: the commands that write through the catalogue of exports."""

import secrets
import sys
from argparse import Namespace
from pathlib import Path

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.calendar import adopt_calendar
from hexdesk.campaign.campaign import Campaign
from hexdesk.cli.arguments import EXPORT_FLAGS
from hexdesk.cli.focus import open_any, turn_to
from hexdesk.cli.maps import change_maps
from hexdesk.cli.stocking import change_key
from hexdesk.export.catalogue import KINDS, ExportKind, Request
from hexdesk.export.job import Options, Version
from hexdesk.formats.hexing import WHOLE, Hexing
from hexdesk.grid.grid import Area, Grid
from hexdesk.storage.guard import spare
from hexdesk.storage.reading import Opened
from hexdesk.world.styles import STYLES


def _vault(request: Request) -> list[str]:
    from hexdesk.cli.vaults import write_folder

    for remark in write_folder(request.campaign, request.out, request.version):
        print(f"hexdesk: {request.out}: {remark}", file=sys.stderr)
    return []


_VAULT = ExportKind("Vault", "The key as a folder of notes.", {}, _vault, draws=False)


def generate(arguments: Namespace) -> None:
    from hexdesk.campaign.stocking.stock import generate_stocked, new_campaign
    from hexdesk.world.generator.recipe import MAX_SEED, Recipe

    kind, (columns, rows) = _kind(arguments.out, None), arguments.size
    grid = Grid(columns=columns, rows=rows).within_limits()
    seed = secrets.randbelow(MAX_SEED) if arguments.seed is None else arguments.seed
    campaign = new_campaign(generate_stocked(grid, Recipe(seed=seed, shape=arguments.shape)))
    _write(kind, Request(campaign, arguments.out, Options()))


def convert(arguments: Namespace) -> None:
    out = arguments.out
    given = {name: value for name in EXPORT_FLAGS if (value := vars(arguments)[name]) is not None}
    # Checked first, so that a mistake is refused before any long work.
    asked = arguments.kind or _implied_kind(given)
    kind = _VAULT if arguments.to_folder and not asked else _kind(out, asked)
    version = Version(arguments.version or kind.versions[0])
    if version not in kind.versions:
        raise FileProblem(out, f"{_named(kind)} has no {version} version")
    unheeded = _without_stray_options(given, kind, out)
    if arguments.name is not None and not (arguments.detail or arguments.add_map or arguments.plan):
        raise Refusal("--name goes with --detail, --add-map or --plan")
    if arguments.style is not None and arguments.style not in STYLES:
        raise Refusal(f"there is no style '{arguments.style}'; use {', '.join(STYLES)}")
    if bool(arguments.plan) != bool(arguments.site):
        raise Refusal("--plan and --site go together")
    added = arguments.key, arguments.calendar, arguments.game, arguments.add_map, arguments.plan
    spare(
        out, filter(None, (arguments.file, *added, *arguments.tables)), saving=kind.saves(version)
    )

    opened = open_input(arguments)
    campaign, remarks = opened.campaign, [f"{arguments.file}: {note}" for note in opened.skipped]
    with recording_sources(campaign.sources):
        if calendar := arguments.calendar:
            remarks += (f"{calendar}: {note}" for note in _set_calendar(campaign, calendar))
        if game := arguments.game:
            remarks += (f"{game}: {note}" for note in _add_game(campaign, game))
        if key := arguments.key:
            remarks += (f"{key}: {note}" for note in _merge_key(campaign, key))
        if arguments.tables:
            remarks += _merge_tables(campaign, arguments.tables)
    remarks += change_maps(campaign, arguments)
    remarks += change_key(campaign, arguments)
    _set_look(campaign, arguments)
    if "area" in given:
        given["area"] = _area(campaign.world.grid, *given["area"])
    if not kind.saves(version):
        campaign.audience = campaign.party_id
    _write(kind, Request(campaign, out, Options(**given), version))
    if kind.for_the_table and version is Version.GM:
        remarks.append(f"{out}: this is the GM's version, with the secrets; --players gives theirs")
    if kind is KINDS["browser"] and not arguments.version:
        remarks.append(f"{out}: this is the players' version; --public gives the whole map")
    for remark in remarks + unheeded:
        print("hexdesk:", remark, file=sys.stderr)


def open_input(arguments: Namespace) -> Opened:
    hexing = Hexing(arguments.portion or WHOLE, arguments.miles)
    opened = open_any(arguments.file, arguments.reading, hexing)
    if hexing != Hexing() and not opened.hexless:
        raise Refusal("--miles and --portion are for Azgaar's worlds; this map has its own hexes")
    if arguments.reading is not None and arguments.reading not in opened.readings:
        choices = f"use {', '.join(opened.readings)}" if opened.readings else "it has only one"
        raise Refusal(f"there is no reading '{arguments.reading}' of this file; {choices}")
    turn_to(opened.campaign, arguments)
    return opened


def _without_stray_options(given: dict[str, object], kind: ExportKind, out: Path) -> list[str]:
    """A size may go with any output, so that one line of a script serves all. Gives remarks."""
    remarks = []
    for name in [name for name in given if name not in kind.options]:
        cause = f"{EXPORT_FLAGS[name]} does not apply to {_named(kind)}"
        if name not in ("hex_size", "width"):
            raise FileProblem(out, cause)
        del given[name]
        if kind.draws:
            remarks.append(f"{out}: {cause}, and was ignored")
    return remarks


def _implied_kind(given: dict[str, object]) -> str | None:
    if "view" in given:
        return "view"
    return "tabletop" if "tabletop" in given else "poster" if "poster_hex_mm" in given else None


def _kind(out: Path, asked: str | None) -> ExportKind:
    # A recap is not the map, so no suffix alone asks for one.
    kinds = [KINDS[asked]] if asked else [one for key, one in KINDS.items() if key != "recap"]
    if kind := next((kind for kind in kinds if out.suffix.lower() in kind.formats), None):
        return kind
    *others, last = dict.fromkeys(suffix for kind in kinds for suffix in kind.formats)
    choices = f"{', '.join(others)} or {last}" if others else last
    purpose = f"for {_named(KINDS[asked])}, " if asked else ""
    raise FileProblem(out, f"{purpose}the name must end in {choices}")


def _named(kind: ExportKind) -> str:
    return f"the export “{kind.title}”"


def _area(grid: Grid, first: str, last: str) -> Area:
    """By two opposite corners, which may lie off the map."""
    columns, rows = zip(*map(grid.numbering.parse, (first, last)), strict=True)
    return Area(min(columns), min(rows), max(columns), max(rows))


def _set_look(campaign: Campaign, arguments: Namespace) -> None:
    asked = {name: at for name in ("style", "badges") if (at := vars(arguments)[name]) is not None}
    if asked:
        world = campaign.world
        campaign.edit("change the style", [world.set_settings(world.settings.but(**asked))])


def _set_calendar(campaign: Campaign, file: Path) -> list[str]:
    from hexdesk.formats.calendars import read_calendar

    found = read_calendar(file)
    campaign.edit("import a calendar", adopt_calendar(campaign, found.calendar, found.events))
    return found.remarks


def _add_game(campaign: Campaign, file: Path) -> list[str]:
    from hexdesk.campaign.definitions import put_definition
    from hexdesk.formats.definitions import read_definition

    definition, remarks = read_definition(file)
    try:
        campaign.edit("import a game", [put_definition(campaign, definition)])
    except Refusal as refusal:
        raise FileProblem(file, str(refusal)) from refusal
    return remarks


def _merge_key(campaign: Campaign, file: Path) -> list[str]:
    from hexdesk.formats.hexkey import merge_key

    if file.is_dir():
        from hexdesk.cli.vaults import merge_folder

        return merge_folder(campaign, file)
    if campaign.world.settings.plan:
        raise Refusal("a plan has no hexes for a key to name")
    edits, skipped = merge_key(campaign.world, file)
    campaign.edit("merge hex key", edits)
    return skipped


def _merge_tables(campaign: Campaign, files: list[Path]) -> list[str]:
    from hexdesk.formats.tables import add_tables
    from hexdesk.formats.vault.tables import tables_among

    found = tables_among(files)
    edits, remarks = add_tables(campaign.world, found.tables)
    campaign.edit("add tables", edits)
    return found.remarks + remarks


def _write(kind: ExportKind, order: Request) -> None:
    # Cutting the players' part of a picture under the map takes Qt too.
    if kind.draws or (order.version is not Version.GM and order.campaign.world.settings.backdrop):
        from hexdesk.export.headless import start_qt

        start_qt()
    for remark in kind.write(order):
        print(remark)
