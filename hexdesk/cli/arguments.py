"""The command line's grammar."""

import argparse
import math
import os
import re
from pathlib import Path
from typing import Any, NoReturn

from hexdesk import __version__
from hexdesk.base.limits import USUAL_SCALE

COMMANDS = {
    "info": "describe a map, or one hex, as JSON",
    "convert": "write a map as a campaign, picture, PDF, hex key or Tiled map",
    "generate": "make a new, stocked map",
    "play": "play steps from standard input, and print JSON after each",
    "game": "list the games, write one's definition to a file, or try it for a week",
    "serve": "serve the players' map to browsers, and follow the file as it is saved",
}
_FILE_HELP = "a .hexdesk campaign, or a map, hex key or folder of notes to import"
# The flag behind each field of an export's options.
EXPORT_FLAGS = {
    "area": "--part",
    "hex_size": "--hex-size",
    "width": "--width",
    "title": "--title",
    "legend": "--legend",
    "scale": "--scale",
    "compass": "--compass",
    "places": "--place",
    "grid": "--no-grid",
    "numbers": "--no-numbers",
    "tabletop": "--tabletop",
    "view": "--view",
    "paper": "--paper",
    "poster_hex_mm": "--poster",
    "overlap_mm": "--overlap",
    "sections": "--sections",
    "key_order": "--order",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Or a hex such as -01.-01 is taken for an option. argparse has no public way to say so.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


class _Out(argparse.Action):
    """A `Path` forgets the slash at its end, which is what asks for a vault."""

    def __call__(self, _: object, found: argparse.Namespace, name: Any, *more: object) -> None:
        found.out, found.to_folder = Path(name), name.endswith(("/", os.sep))


def window_arguments(arguments: list[str]) -> argparse.Namespace:
    commands = "\n".join(f"  {name:<10}{purpose}" for name, purpose in COMMANDS.items())
    parser = _Parser(
        prog="hexdesk",
        usage="hexdesk [FILE]\n       hexdesk COMMAND --help",
        description="Open the hexdesk window.",
        epilog=f"commands, which need no display:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help=_FILE_HELP)
    parser.add_argument("--version", action="version", version=f"hexdesk {__version__}")
    parser.add_argument(
        "--self-test", action="store_true", help="check that this installation works, and exit"
    )
    return parser.parse_args(arguments)


def command_arguments(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="hexdesk")
    commands = parser.add_subparsers(dest="command", required=True)
    info, convert, generate, play, game, serve = (
        commands.add_parser(name, description=COMMANDS[name]) for name in COMMANDS
    )
    for command in (info, convert, game, play, serve):
        name = "IN" if command is convert else "FILE"
        command.add_argument("file", metavar=name, type=Path, help=_FILE_HELP)
        command.add_argument("--map", metavar="NAME", help="which one; the first by default")
        command.add_argument("--party", metavar="NAME", help="which one; the first by default")

    place = info.add_mutually_exclusive_group()
    place.add_argument("--hex", help="a printed number, such as 0304")
    place.add_argument("--pages", action="store_true", help="every page, with its links")
    place.add_argument("--at", metavar="COLUMN,ROW", type=_position, help="counted from 0,0")

    for command in (info, convert):
        command.add_argument("--reading", metavar="NAME", help="one of those that info lists")
        command.add_argument("--miles", metavar="N", type=float, help="to a hex of an Azgaar world")
        command.add_argument(
            "--portion",
            metavar="LEFT,TOP,RIGHT,BOTTOM",
            type=_sides,
            help="the part of an Azgaar world, in per cent",
        )
    # `--scale` takes a number beside `--detail`, and otherwise asks for a scale bar.
    detailing = any(len(word) > 4 and "--detail".startswith(word) for word in arguments)
    _add_convert_arguments(convert, detailing=detailing)

    generate.add_argument("out", metavar="OUT", type=Path, help="replaced if it exists")
    generate.add_argument("--size", metavar="100x80", type=_size, default=(30, 20))
    generate.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same map")
    generate.add_argument(
        "--shape", choices=("continents", "islands", "inland"), default="continents"
    )

    game.add_argument("game", metavar="GAME", nargs="?", help="without OUT, it is tried for a week")
    game.add_argument("out", metavar="OUT", nargs="?", type=Path, help="a .yaml file to write")

    serve.add_argument("--port", metavar="N", type=_port, default=0, help="a free one by default")
    serve.add_argument("--lan", action="store_true", help="to the local network, for phones")
    serve.add_argument("--address", metavar="IP", help="like --lan, on this one of several")

    play.add_argument("--seed", metavar="N", type=int, help="for the dice that no step names")
    play.add_argument("--save", metavar="OUT", type=Path, help="the campaign to write at the end")
    return parser.parse_args(arguments)


def _add_convert_arguments(convert: argparse.ArgumentParser, *, detailing: bool) -> None:
    add = convert.add_argument
    add(
        "out", metavar="OUT", action=_Out, help="its extension picks the format; FOLDER/ is a vault"
    )
    add("--key", metavar="FILE", type=Path, help="a hex key or a folder of notes, to merge in")
    add("--tables", metavar="FILE", type=Path, action="append", default=[], help="to merge in")
    add("--calendar", metavar="FILE", type=Path, help="from Simple Calendar or Fantasy Calendar")
    add("--game", metavar="FILE", type=Path, help="a game's definition, to add")
    version = convert.add_mutually_exclusive_group()
    for name, holds in (("players", "only what the party knows"), ("public", "all but secrets")):
        version.add_argument(
            f"--{name}", dest="version", action="store_const", const=name, help=holds
        )
    new = convert.add_mutually_exclusive_group().add_argument
    new("--detail", metavar="HEX", nargs=2, help="add a detail map between two opposite corners")
    new("--add-map", metavar="FILE", type=Path, help="add its maps to the campaign")
    new("--plan", metavar="PICTURE", type=Path, help="add a plan to the site named by --site")
    add("--site", metavar="SITE", help="that the plan is the inside of")
    add("--name", metavar="NAME", help="of the map that is added")
    add("--join-sites", metavar=("SITE", "MAP", "SITE"), nargs=3, help="each leads to the other")
    add("--unjoin-site", metavar="SITE", help="it no longer leads anywhere")
    add("--repaint", choices=("detail", "parent"), help="this one, to match the other")
    add("--rename-map", metavar="NAME", help="the new name of the map")
    add("--delete-map", metavar="NAME", help="with the maps within it")
    add("--stock", action="store_true", help="add sites, people, factions and rumours")
    add("--within", metavar="HEX", nargs=2, help="stock only between two opposite corners")
    add("--density", metavar="PERCENT", type=_whole, help="of the usual number of sites, up to 200")
    add("--tone", choices=("mixed", "grounded", "grim", "fabulous"), help="of what is stocked")
    add("--no-regions", action="store_true", help="stock without dividing the land into regions")
    add("--reroll", metavar=("SITE", "PART"), nargs="+", help="a stocked site, or those parts")
    add("--seed", metavar="N", type=int, help="the same seed stocks or rerolls in the same way")
    add("--style", metavar="NAME", type=str.lower, help="atlas, parchment, ink or classic")
    add("--badges", action=argparse.BooleanOptionalAction, help="sites as badges, or as buildings")
    size, kind = convert.add_mutually_exclusive_group(), convert.add_mutually_exclusive_group()

    def option(field: str, purpose: str, group: Any = convert, **how: Any) -> None:
        group.add_argument(EXPORT_FLAGS[field], dest=field, default=None, help=purpose, **how)

    option("hex_size", "a hex's width", size, metavar="PX", type=_positive)
    option("width", "the picture's width", size, metavar="PX", type=_whole)
    option("view", "the landscape that the party sees, such as NE", metavar="DIRECTION")
    option("area", "between two opposite corners", metavar="HEX", nargs=2)
    option("title", "printed above the map", metavar="TEXT")
    for field in ("legend", "compass"):
        option(field, f"add a {field}", action="store_true")
    if detailing:
        add("--scale", dest="detail_scale", metavar="N", type=int, default=USUAL_SCALE)
        convert.set_defaults(scale=None)
    else:
        purpose = f"add a scale bar; with --detail, --scale N is its scale ({USUAL_SCALE})"
        option("scale", purpose, action="store_true")
    option(
        "places", "on the map, in percent: title=50:0,compass=0:100", metavar="LIST", type=_places
    )
    option("grid", "leave out the hex grid", action="store_false")
    option("numbers", "leave out the hex numbers", action="store_false")
    tabletops = "foundry", "roll20", "owlbear"
    option("tabletop", "line up with its grid", kind, type=str.lower, choices=tabletops)
    option("paper", "A4 unless given", type=str.lower, choices=("a4", "letter"))
    option(
        "poster_hex_mm", "a poster with hexes this far across", kind, metavar="MM", type=_positive
    )
    option("overlap_mm", "of a poster's sheets", metavar="MM", type=_overlap)
    option("sections", "a gazetteer's, in order: cover,map,key", metavar="LIST", type=_sections)
    option(
        "key_order", "of a gazetteer's key", type=str.lower, choices=("number", "name", "region")
    )
    for name, purpose in (("gazetteer", "map, key and tables"), ("recap", "the players' evening")):
        kind.add_argument(f"--{name}", dest="kind", action="store_const", const=name, help=purpose)


def _places(text: str) -> object:
    from hexdesk.world.styles import OrnamentPlaces

    places = {}
    try:
        for entry in text.lower().split(",") if text.lower() != "margin" else ():
            name, place = entry.split("=")
            places[name.strip()] = [float(percent) / 100 for percent in place.split(":")]
        return OrnamentPlaces.model_validate(places)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "give title, legend, scale or compass a place from 0:0 to 100:100, as in compass=0:100"
        ) from None


def _sections(text: str) -> tuple[str, ...]:
    from hexdesk.export.job import SECTIONS

    names = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
    if not names or not SECTIONS.keys() >= set(names):
        raise argparse.ArgumentTypeError(f"'{text}' is not a list from {', '.join(SECTIONS)}")
    return names


def _sides(text: str) -> tuple[float, float, float, float]:
    try:
        left, top, right, bottom = map(float, text.replace("%", "").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not four sides such as 0,0,50,50") from None
    return left, top, right, bottom


def _position(text: str) -> tuple[int, int]:
    try:
        column, row = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a position such as 2,3") from None
    return column, row


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"'{text}' is not a port, from 0 to 65535")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"0*([1-9]\d{0,8})\s*[xX×]\s*0*([1-9]\d{0,8})", text.strip())):
        raise argparse.ArgumentTypeError(f"'{text}' is not columns and rows, such as 100x80")
    return int(match[1]), int(match[2])


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _positive(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return _number(text)


def _whole(text: str) -> int:
    return max(round(_positive(text)), 1)


def _overlap(text: str) -> float:
    if not 0 <= _number(text) <= 50:
        raise argparse.ArgumentTypeError(f"'{text}' is not from 0 to 50 millimetres")
    return _number(text)
