"""All that the window can do, gathered from the menus, the tools and the game."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.ui.commands.command import Submenu
from hexdesk.ui.play.keys import MOVE_KEYS, PARTY_GROUP, move_binding, open_actions, step_key
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.tool import Tool

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


class Offer(NamedTuple):
    group: str
    title: str
    run: Callable[[], object]
    key: str = ""  # its name
    hint: str = ""
    open_now: bool = True


def menu_offers(window: "MainWindow") -> Iterator[Offer]:
    for menu, items in window.menus.table.items():
        for item in filter(None, items):
            if isinstance(item, Submenu):
                if window.menus.only is None:
                    yield from (Offer(item.title, title, run) for title, run in item.items())
            else:
                action, group = window.menus.actions[item.id], menu.replace("&", "")
                usable = action.isEnabled() and action.isVisible()
                key = window.session.keys.name(item.id)
                yield Offer(group, item.title, action.trigger, key, item.hint, usable)


def tool_offers(window: "MainWindow", mode: Mode) -> Iterator[Offer]:
    def take(tool: Tool) -> None:
        if window.session.mode is not mode:
            window.session.set_mode(mode)
        window.toolbox.pick(tool)

    group, usable = f"{mode.capitalize()} tools", not window.cover.covering
    for tool in window.toolbox.tools[mode]:
        key = window.session.keys.name(tool.binding)
        yield Offer(group, tool.title, partial(take, tool), key, tool.hint, usable)


def step_offers(window: "MainWindow") -> Iterator[Offer]:
    """The steps that the party could take now."""
    now, driver = window.session.campaign.now, window.driver
    if now and window.session.mode is Mode.PLAY and not window.cover.covering:
        for way in MOVE_KEYS.values():
            key = window.session.keys.name(move_binding(way))
            yield Offer(PARTY_GROUP, f"Go {now.grid.heading(way)}", partial(driver.move, way), key)
        for action in open_actions(now):
            for choice in action.choices or (action,):
                title = f"{action.label}: {choice.label}" if action.choices else action.label
                key = step_key(driver, choice)
                yield Offer(PARTY_GROUP, title, partial(driver.run, choice.step), key, action.hint)
        for button in window.dock.hex_panel.hex_actions.buttons:
            if not button.isHidden():
                yield Offer("Selected hex", button.text(), button.click)
