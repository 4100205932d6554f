"""Reading the picture of a plan."""

from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.pictures.files import read_picture
from hexdesk.render.backdrop.pyramid import decoding


def read_plan_picture(path: Path) -> tuple[bytes, tuple[int, int]]:
    """As a campaign stores it, with its width and height. It is then ready to be drawn."""
    data = read_picture(path)
    if (pyramid := decoding(data).result()) is None:
        raise FileProblem(path, "the picture is damaged")
    height, width = pyramid.levels[0].shape
    return data, (width, height)
