"""A one-hex move in each game, and trying a definition for a week."""

import statistics

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import start_step
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.rules.defined.trial import try_a_week
from hexdesk.rules.engine import game_ids, game_named, shipped_ids
from hexdesk.rules.journal import Step
from hexdesk.rules.travel.passage import barrier
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY

_MOVES = 40


def moving(gm):
    """From the dock's command until both windows are drawn, p95."""
    campaign, driver, home, figures = gm.campaign, gm.window.driver, gm.journey.hex, {}
    for game in game_ids():
        driver.run(start_step(game, home, gm.inputs.seed))
        gm.look(PLAY, CLOSE)
        times = []
        for _ in range(10 * _MOVES):
            now = campaign.now
            ways = [at for at in DIRECTIONS if not barrier(now, at)]
            require(ways, "the party is stranded")
            under_way = now.game.move_under_way(now)
            move = Step(verb="go", direction=under_way[0] if under_way else gm.rng.choice(ways))
            step = now.game.before_route_move(now, move) or move
            time = gm.timed(lambda step=step: (driver.run(step), gm.settle()))
            if gm.journey.hex != now.journey.hex:
                times.append(time)
            if len(times) == _MOVES:
                break
            gm.rest()
        require(len(times) == _MOVES, f"the party did not travel in {game}")
        figures[game] = statistics.quantiles(times, n=20)[-1]
        gm.take_back()
    definition = game_named(shipped_ids()[-1]).definition
    figures["trial"] = gm.timed(try_a_week, campaign, definition, campaign.map_id)
    return figures


def editing(gm):
    """The editor of games, on the longest chapter of any that is shipped."""

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle()))

    figures = {"open": then_drawn(gm.window.menus.actions["edit_games"].trigger)}
    editor = QApplication.activeModalWidget()
    games = {name: game_named(name).definition for name in shipped_ids()}
    editor.game.put(max(games, key=lambda name: len(str(games[name].tables))))
    editor.game.edited.emit()
    figures["turn"] = then_drawn(editor.page.go_to, ("tables", 0, "name"))
    figures["type"] = then_drawn(QTest.keyClick, editor.focusWidget(), "x")
    require(editor.holds_changes(), "nothing was typed")
    editor.reject()
    return figures
