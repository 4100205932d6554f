"""A picture that lines up with a virtual tabletop's own hex grid, and the settings for that.

Foundry's "Even" grids, Roll20's current engine and Owlbear Rodeo share one geometry: regular
hexes, sized across the flats, the first of which touches the top and the left of the scene.
"""

import math
from dataclasses import replace

from PySide6.QtCore import QRect

from hexdesk.base.errors import Refusal
from hexdesk.export.extent import shown_area
from hexdesk.export.job import TABLETOPS, Job, Options
from hexdesk.export.raster.picture import PixelPlan, check_hex_size, picture_plan, write_planned
from hexdesk.grid.grid import Box
from hexdesk.grid.layout import SQRT3
from hexdesk.render.scene import Scene
from hexdesk.world.outlines import PIXELS_PER_UNIT

_USUAL_SIZE = {"foundry": 100, "roll20": 140, "owlbear": 150}
_SMALLEST_SIZE = 20  # Foundry takes no less
# A tabletop holds the picture as one texture. Modest graphics cards stop at the first of these.
_SAFE_SIDE, _LONGEST_SIDE = 8192, 16_384
_ROLL20_UNIT = 70  # a hex, across the flats, on the page
_ROLL20_FREE_BYTES = 10_000_000


def write_tabletop(job: Job) -> list[str]:
    plan = tabletop_plan(job.scene, job.options)
    write_planned(replace(job, scene=without_party(job.scene)), plan)
    remarks = tabletop_settings(job.scene, job.options, plan)
    if job.options.tabletop == "roll20" and (size := job.out.stat().st_size) > _ROLL20_FREE_BYTES:
        remarks.append(
            f"The file has {size / 1e6:.0f} MB. Roll20 takes 10 MB, or 20 MB on a paid account; "
            "JPEG and smaller hexes take less."
        )
    return remarks


def without_party(scene: Scene) -> Scene:
    """It has a token of its own there."""
    return replace(scene, party=None)


def tabletop_plan(scene: Scene, options: Options) -> PixelPlan:
    if scene.is_plan:
        return picture_plan(scene, Options())
    box = _aligned_box(scene, options)
    across, down = (box.right - box.left) / SQRT3, (box.bottom - box.top) / SQRT3
    if options.hex_size:
        size = round(min(options.hex_size, 10**9) * SQRT3 / scene.world.grid.hex_size[0])
    else:
        fitting = math.floor(_SAFE_SIDE / max(across, down))
        size = max(min(_USUAL_SIZE[options.tabletop], fitting), _SMALLEST_SIZE)
    if size < _SMALLEST_SIZE:
        raise Refusal(
            f"a tabletop's hexes must be {_SMALLEST_SIZE} pixels or more from flat to flat"
        )
    width, height = round(across * size), round(down * size)
    if max(width, height) > _LONGEST_SIDE:
        remedy = "a part of the map" if size == _SMALLEST_SIZE else "smaller hexes, or a part"
        raise Refusal(
            f"the picture would be {width:,} × {height:,} pixels, and a tabletop can show "
            f"{_LONGEST_SIDE:,} a side; choose {remedy}"
        )
    check_hex_size(scene, size / SQRT3)
    return PixelPlan(width, height, box, size / SQRT3, QRect(0, 0, width, height))


def tabletop_settings(scene: Scene, options: Options, plan: PixelPlan) -> list[str]:
    """What to enter there, one line for each field."""
    if scene.is_plan:
        return _plan_settings(scene, plan)
    flat, size = scene.world.grid.flat, round(plan.scale * SQRT3)
    miles = f"{scene.world.settings.miles_per_hex:g} mi"
    if options.tabletop == "foundry":
        fields = {
            "Grid type": f"Hexagonal {'Columns' if flat else 'Rows'} - Even",
            "Grid size": f"{size} px",
            "Scene dimensions": f"{plan.width} x {plan.height} px",
            "Background offset": "0, 0",
            "Grid distance": miles,
        }
    elif options.tabletop == "roll20":
        across, down = plan.width / size, plan.height / size
        fields = {
            "Grid type": "Hex (H)" if flat else "Hex (V)",
            "Cell size": f"1 unit ({_ROLL20_UNIT} px)",
            "Page size": " x ".join(f"{math.ceil(n) * _ROLL20_UNIT}" for n in (across, down))
            + " px",
            "Picture dimensions": f"{across * _ROLL20_UNIT:.0f} x {down * _ROLL20_UNIT:.0f} px",
            "Picture position": "the top left corner of the map layer",
            "Cell distance": miles,
        }
    else:
        line, length = ("Rows", plan.height) if flat else ("Columns", plan.width)
        fields = {
            "Grid type": "Hex Horizontal" if flat else "Hex Vertical",
            line: str(length // size),
            "Cell size": f"{size} px",
            "Offset": "0, 0",
            "Grid scale": miles,
        }
    lines = [f"Settings for {TABLETOPS[options.tabletop]}"]
    lines += (f"{name}: {value}" for name, value in fields.items())
    if max(plan.width, plan.height) > _SAFE_SIDE:
        lines.append(f"Some players' devices cannot show more than {_SAFE_SIDE:,} pixels a side.")
    return lines


def _plan_settings(scene: Scene, plan: PixelPlan) -> list[str]:
    """The players' picture grows as rooms open, since a fixed frame would tell the plan's size."""
    lines = ["A plan has no hexes: line the tabletop's own grid up with its picture."]
    if scene.for_players:
        left, top = (round(side * PIXELS_PER_UNIT) for side in plan.box[:2])
        width, height = (
            round(at / plan.scale * PIXELS_PER_UNIT) for at in (plan.width, plan.height)
        )
        lines += (
            "Place each new picture as it says here, and the tokens can stay where they are.",
            f"Picture position: {left}, {top} px",
            f"Picture dimensions: {width} x {height} px",
        )
    return lines


def _aligned_box(scene: Scene, options: Options) -> Box:
    """Starts at a whole hex, and is a whole number of hexes long where they meet flat to flat."""
    grid, area = scene.world.grid, shown_area(scene, options.area)
    if scene.for_players:  # never cut down to what they know, or its corner would move
        area = options.area or area.grown(1)
    tight = grid.box(area)
    x, y = grid.centre(*grid.hex(area.left, area.top))
    left, top = x - grid.hex_size[0] / 2, y - grid.hex_size[1] / 2
    # Where the first line is a shifted one, the second sticks out beyond it.
    left, top = left - SQRT3 * (left > tight.left + 0.1), top - SQRT3 * (top > tight.top + 0.1)
    if grid.flat:
        return Box(left, top, tight.right, top + _whole_hexes(tight.bottom - top))
    return Box(left, top, left + _whole_hexes(tight.right - left), tight.bottom)


def _whole_hexes(length: float) -> float:
    return math.ceil(length / SQRT3 - 0.1) * SQRT3
