"""What is done to a program on the screen. hexdesk and Tiled get the same, but for travel."""

import random
import time
from contextlib import suppress
from functools import partial
from statistics import median

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.rules.journal import Step
from hexdesk.ui.play.keys import MOVE_KEYS
from hexdesk.world.world import Layer
from tests.benchmarks.inputs import PAINT, loaded
from tests.benchmarks.plan import SCREEN, Failed, p95, require
from tests.benchmarks.programs import CONTROL, ZOOM_IN, ZOOM_OUT, whole_map_width
from tests.benchmarks.screen import LEFT, MIDDLE, Rect

_STOPS = 96, 48, 24, 8, 2  # pixels a hex; both programs have a step near each
_STROKES_BELOW = 130, -125, 100, -90, -90, -90  # pixels; no stroke crosses an earlier one
_MOVES = 10
_STEPS = 20
_KEY_GAP_S = 0.03  # or Qt takes the second press for a key that is held down
# Seconds of idleness that end a frame, the detail of a dab and of a zoom, and a travel step.
_FRAME_S, _DAB_S, _DETAIL_S, _STEP_S = 0.015, 0.036, 0.09, 0.15
_RAIN_S = 0.8  # longer than the glide and the fade


def launch(program):
    return {"time": program.launch, "memory": program.opened_memory}


def tour(program):
    """Zoom in, then out step by step to the whole map. At each stop, pan and paint."""
    program.take_brush()
    farthest = min(whole_map_width(program.case), 24)
    answers = {"zoom": [], "pan": [], "dab": []}
    for index, stop in enumerate([*(at for at in _STOPS if at > farthest), farthest]):
        answers["zoom"] += _zoom(program, stop)
        answers["pan"] += _pan(program, stop)
        answers["dab"] += _paint(program, stop, _STROKES_BELOW[index])
    figures = {"memory": program.memory()}
    _check_stroke(program, farthest)
    answers["leap"] = _leaps(program)
    for name, answered in answers.items():
        first, last, changed = zip(*answered, strict=True)
        require(np.mean(changed) > (0.6 if name == "dab" else 0.95), f"no {name} is to be seen")
        for key, times in ((name, first), (f"whole {name}", last)):
            figures |= {key: p95(times), f"median {key}": median(times)}
    return figures


def _zoom(program, width):
    def step_of(wanted):
        return np.abs(np.log(np.array(program.widths) / wanted)).argmin()

    steps, patch = step_of(width) - step_of(program.width), Rect.around(program.view.centre, 96, 96)
    program.screen.move((SCREEN[0] // 2, SCREEN[1] - 2))  # no brush is drawn on the map
    program.rest(_DETAIL_S)
    program.width = program.widths[step_of(width)]
    key = partial(program.screen.press, *(ZOOM_IN if steps > 0 else ZOOM_OUT))
    return [program.answer(key, patch, _DETAIL_S) for _ in range(abs(steps))]


def _leaps(program):
    """Two steps at once, in and out again. hexdesk prepares for one while it is idle."""
    patch, count = Rect.around(program.view.centre, 96, 96), 3
    program.screen.move((SCREEN[0] // 2, SCREEN[1] - 2))
    program.rest(_DETAIL_S)
    return [
        program.answer(partial(program.screen.press, *key, times=2), patch, _DETAIL_S)
        for key in [ZOOM_IN] * count + [ZOOM_OUT] * count
    ]


def _drag(program, button, points, answer, name):
    """The first move is not timed, since a program may wait to see whether it is a drag."""
    screen = program.screen
    screen.move(points[0])
    screen.hold(button)
    screen.move(points[1])
    program.rest(3 * _FRAME_S)
    program.photograph(f"{name}-before")
    return [answer(partial(screen.move, at), at, name * (at == points[-1])) for at in points[2:]]


def _pan(program, width):
    """Never so far that the map's edge could stop it; then back."""
    reach = min(max(round(min(program.case.shape) * width / 50), 8), 36)
    (x, y), patch = program.view.centre, Rect.around(program.view.centre, 400, 240)
    points = [(x + 80 + reach * at, y + 80 + reach * at // 2) for at in range(_MOVES + 2)]

    def answer(send, _, name):
        return program.answer(send, patch, _FRAME_S, name)

    times = _drag(program, MIDDLE, points, answer, f"pan-{width:g}")
    program.screen.move(points[0])
    program.screen.hold(MIDDLE, False)
    program.rest(3 * _FRAME_S)
    return times


def _stroke(width):
    """Across from the view's centre, in pixels. Each move reaches another hex."""
    stride = max(round(1.1 * width), 12)
    count = min(_MOVES + 2, 1000 // stride + 1)
    return [round(stride * (at - (count - 1) / 2)) for at in range(count)]


def _paint(program, width, below):
    (x, y), side = program.view.centre, max(round(width), 12)
    points = [(x + across, y + below) for across in _stroke(width)]

    def answer(send, at, name):
        patch, around = (Rect.around(at, size, size) for size in (side, 3 * side))
        return program.answer(send, patch, _DAB_S, name, seen_in=around)

    times = _drag(program, LEFT, points, answer, f"dab-{width:g}")
    program.screen.hold(LEFT, False)
    program.rest(_DETAIL_S)
    return times


def _painted(program):
    world = program.saved().world
    paint = [key for key, terrain in world.terrains.items() if terrain.name == PAINT]
    return np.isin(world.layers[Layer.TERRAIN], paint)


def _check_stroke(program, width):
    """The last stroke's length in hexes proves the brush, and the scale."""
    painted = _painted(program)
    program.do((CONTROL, "z"))
    columns = np.ptp(np.nonzero(painted & ~_painted(program))[1]) + 1
    wanted = np.ptp(_stroke(width)) / (0.75 * program.width) + 1
    require(abs(columns - wanted) <= 2 + wanted / 50, f"{columns} columns painted of {wanted:.0f}")


def travel(program):
    """From a move's key until both windows have a new frame, p95."""
    campaign, rng = loaded(program.file), random.Random(program.inputs.seed)
    program.go_home("2")
    spots, times = (program.view.centre, (SCREEN[0] * 3 // 2, SCREEN[1] // 2)), []
    for key in _make_camp(campaign):
        program.screen.press(*key)
        list(_frames_of_step(program))
    for _ in range(_STEPS):
        key, arrived = _move(campaign, rng), {}
        after = _make_camp(campaign)
        start = program.clock()
        program.screen.press(key.lower())
        for now, rects in _frames_of_step(program):
            drawn = (at for at in spots if any(rect.holds(at) for rect in rects))
            arrived = dict.fromkeys(drawn, now - start) | arrived
            while after and len(arrived) == len(spots):
                time.sleep(_KEY_GAP_S)
                program.screen.press(*after.pop())
        require(len(arrived) == len(spots), "a window did not follow the step")
        times.append(max(arrived.values()))
    program.photograph("travel")
    saved, copy = program.saved().play.journey, campaign.play.journey
    require((saved.day, saved.hex) == (copy.day, copy.hex), "the party went astray")
    return p95(times)


def _frames_of_step(program):
    """Rain goes on falling in the players' window for ten seconds, which a GM does not wait for."""
    last = time.perf_counter()
    for now, rects in program.frames(_STEP_S):
        yield now, rects
        if any(rect.x < SCREEN[0] for rect in rects):
            last = time.perf_counter()
        elif time.perf_counter() > last + _RAIN_S:
            return


def _make_camp(campaign):
    """The dice are seeded, so a copy of the campaign tells when a night or a morning is due."""
    keys = []
    while due := campaign.now.game.before_move(campaign.now, plotted=True):
        campaign.step(due)
        keys.append(("space",))
    return keys


def _move(campaign, rng):
    """A key that the rules will not refuse."""
    for key in rng.sample(list(MOVE_KEYS), len(MOVE_KEYS)):
        with suppress(Refusal):
            campaign.step(Step(verb="go", direction=MOVE_KEYS[key]))
            return key
    raise Failed("the party cannot move")
