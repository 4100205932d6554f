"""The command line's grammar."""

import argparse
import math
import re
from pathlib import Path
from typing import NoReturn

from hexdesk import __version__

COMMANDS = {
    "info": "describe a map, or one hex, as JSON",
    "convert": "write a map as a .hexdesk campaign or a .png picture",
    "generate": "make a new, stocked map",
    "play": "play steps from standard input, and print JSON after each",
}
_FILE_HELP = "a .hexdesk campaign, a Text Mapper map or a CSV hex key"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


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
    return parser.parse_args(arguments)


def command_arguments(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="hexdesk")
    commands = parser.add_subparsers(dest="command", required=True)
    info, convert, generate, play = (
        commands.add_parser(name, description=COMMANDS[name]) for name in COMMANDS
    )
    for command in (info, convert, play):
        name = "IN" if command is convert else "FILE"
        command.add_argument("file", metavar=name, type=Path, help=_FILE_HELP)

    place = info.add_mutually_exclusive_group()
    place.add_argument("--hex", help="a printed number, such as 0304")
    place.add_argument("--at", metavar="COLUMN,ROW", type=_position, help="counted from 0,0")

    convert.add_argument("out", metavar="OUT", type=Path, help="replaced if it exists")
    convert.add_argument("--key", metavar="FILE", type=Path, help="a hex key to merge in")
    convert.add_argument("--players", action="store_true", help="only what the party knows")
    size = convert.add_mutually_exclusive_group()
    size.add_argument("--hex-size", metavar="PX", type=_pixels, help="a hex's width")
    size.add_argument("--width", metavar="PX", type=_pixels, help="the picture's width")

    generate.add_argument("out", metavar="OUT", type=Path, help="replaced if it exists")
    generate.add_argument("--size", metavar="100x80", type=_size, default=(30, 20))
    generate.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same map")
    generate.add_argument(
        "--shape", choices=("continents", "islands", "inland"), default="continents"
    )
    generate.set_defaults(players=False, hex_size=None, width=None)

    play.add_argument("--seed", metavar="N", type=int, help="for the dice that no step names")
    play.add_argument("--save", metavar="OUT", type=Path, help="the campaign to write at the end")
    return parser.parse_args(arguments)


def _position(text: str) -> tuple[int, int]:
    try:
        column, row = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a position such as 2,3") from None
    return column, row


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"0*([1-9]\d{0,8})\s*[xX×]\s*0*([1-9]\d{0,8})", text.strip())):
        raise argparse.ArgumentTypeError(f"'{text}' is not columns and rows, such as 100x80")
    return int(match[1]), int(match[2])


def _pixels(text: str) -> float:
    try:
        pixels = float(text)
    except ValueError:
        pixels = 0
    if not 0 < pixels < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of pixels above 0")
    return pixels
