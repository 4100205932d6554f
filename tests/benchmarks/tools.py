"""Each tool in the GM's hand, the clipboard, and routes."""

from statistics import median

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hexdesk.grid.hexes import from_arrays, line
from hexdesk.sight.lines import Lookout
from hexdesk.world.world import Layer
from tests.benchmarks.inputs import dry
from tests.benchmarks.plan import require
from tests.ui.hands import LEFT

EDIT, PLAY = "Ctrl+1", "Ctrl+2"
CLOSE = 64  # pixels a hex


def _gesture(gm, moves, typed=""):
    """From the party's hex. Returns the longest wait, during the gesture or after it."""
    view, at = gm.window.map, gm.at(gm.number(gm.journey.hex))
    way = view.rect().center() - at  # stays on the map, when all of it is in view
    across, down = (1 if way.x() >= 0 else -1), (1 if way.y() >= 0 else -1)

    def send(event, *arguments):
        return gm.timed(lambda: (event(view, *arguments, pos=at), gm.settle()))

    waits = [send(QTest.mouseMove), send(QTest.mousePress, LEFT)]
    for move in range(moves):
        step = gm.rng.randint(25, 45), gm.rng.randint(0, 15)
        x, y = step if move < moves / 2 else step[::-1]
        at += QPoint(x * across, y * down)
        waits.append(send(QTest.mouseMove))
    waits.append(send(QTest.mouseRelease, LEFT))
    waits += (gm.timed(gm.type, letter) for letter in typed)
    if typed:
        waits.append(gm.timed(gm.press, "Return"))
    return max(*waits, gm.rest())


def take_up(gm, title):
    """With a terrain in the palette that differs from the one under the party."""
    toolbox = gm.window.toolbox
    toolbox.selection.choose_none()
    gm.window.map.setFocus()
    gm.press(next(tool.key for tool in toolbox.actions if tool.title == title))
    require(toolbox.tool.title == title, f"no {title} tool")
    here = gm.world.value(Layer.TERRAIN, gm.journey.hex)
    toolbox.palette.choose(gm.rng.choice([key for key in gm.world.terrains if key != here]))
    gm.rest()


def _changed(gm):
    return gm.campaign.history.done


def _selected(gm):
    return gm.window.toolbox.selection.shape


# The mode, how far the pointer is dragged, what is typed then, and what shows that it worked.
TOOLS = {
    "Select": (EDIT, 0, "", lambda gm: gm.window.session.hex),
    "Rectangle": (EDIT, 8, "", _selected),
    "Lasso": (EDIT, 8, "", _selected),
    "Same terrain": (EDIT, 0, "", _selected),
    "Eyedropper": (EDIT, 0, "", lambda gm: gm.window.toolbox.tool.title != "Eyedropper"),
    "Ruler": (EDIT, 8, "", lambda gm: gm.window.toolbox.tool.run()),
    **dict.fromkeys(("Brush", "Line"), (EDIT, 8, "", _changed)),
    "Fill": (EDIT, 0, "", _changed),
    **dict.fromkeys(("Elevation", "Region", "Eraser", "Road"), (EDIT, 8, "", _changed)),
    **dict.fromkeys(("River", "Cliff", "Border"), (EDIT, 8, "", _changed)),
    "Site": (EDIT, 0, "Mill", _changed),
    "Stamp": (EDIT, 0, "", _changed),
    "Label": (EDIT, 0, "Weald", _changed),
    **dict.fromkeys(("Reveal", "Hide"), (PLAY, 8, "", _changed)),
    "Rumour": (PLAY, 0, "Gold", _changed),
    "Frame": (PLAY, 8, "", lambda gm: gm.window.projector.shot.frame),
}


def tool(title, gm):
    mode, moves, typed, worked = TOOLS[title]
    waits, shot = [], gm.window.projector.shot
    for hex_width in (CLOSE, None):
        gm.look(mode, hex_width)
        gm.window.session.select(None)
        take_up(gm, title)
        if title == "Hide":  # from afar, a click may miss the one hex that the party knows
            gm.window.toolbox.tool.size.put(2)
        waits.append(_gesture(gm, moves, typed))
        require(worked(gm), "the tool did nothing")
        gm.window.map.cancel_gesture()
        gm.window.toolbox.selection.choose_none()
        gm.take_back()
        gm.window.projector.direct(framing=shot.framing, frame=shot.frame)
    return max(waits)


def clipboard(gm):
    """Of the whole map."""
    gm.look(EDIT)
    take_up(gm, "Rectangle")
    figures = {}

    def paste():
        view = gm.window.map
        gm.press("Ctrl+V")
        QTest.mouseClick(view, LEFT, pos=view.rect().center() + QPoint(60, 40))
        gm.settle()

    figures["select"] = gm.timed(gm.press, "Ctrl+A")
    figures["copy"] = gm.timed(gm.press, "Ctrl+C")
    gm.rest()
    figures["paste"] = gm.timed(paste)
    require(_changed(gm), "nothing was pasted")
    gm.rest()
    figures["undo"] = gm.timed(gm.press, "Ctrl+Z")
    gm.window.toolbox.selection.choose_none()
    return figures


def route(hexes, gm):
    """From selecting a land hex so far away, or the farthest, until its route is drawn."""
    gm.look(PLAY, 4)  # from farther out, the party's marker would cover the nearer hexes
    grid, start, panel = gm.world.grid, gm.journey.hex, gm.dock.hex_panel
    q, r = grid.hexes(dry(gm.world).ravel().nonzero()[0])
    distances = (abs(q - start.q) + abs(r - start.r) + abs(q + r - start.q - start.r)) // 2
    chosen = gm.rng.sample(abs(distances - hexes).argsort()[:30].tolist(), 3)
    times = []
    for goal in from_arrays(q[chosen], r[chosen]):
        gm.window.session.select(None)
        gm.rest()
        times.append(gm.until(lambda: not panel._later.isActive(), gm.click_hex, gm.number(goal)))
        require(len(panel.route) >= len(line(start, goal)) - 3, "no route was found")
    return median(times)


def sight(gm):
    """From about 6,000 ft: never twice the same, since the last view is remembered."""

    def look(eye):
        return Lookout(gm.world, gm.journey.hex, eye, 100).hexes

    return median(gm.timed(look, eye) for eye in range(6000, 6009))
