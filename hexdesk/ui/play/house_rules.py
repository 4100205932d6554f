"""Every number, table and setting of a game, in a form built from its rules model."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.engine import GAMES
from hexdesk.rules.game import Game
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.widgets.basics import button, column, panel, row, scrolling
from hexdesk.ui.widgets.fields import Choice
from hexdesk.ui.widgets.schema_form import SchemaForm

_LAST = ("meetings", "sight", "climates", "seasons")


class HouseRulesDialog(FormDialog):
    def __init__(
        self, parent: QWidget, campaign: Campaign, edit_others: Callable[[], None]
    ) -> None:
        super().__init__(parent, "House rules")
        self.campaign = campaign
        self.game = Choice({name: game.title for name, game in GAMES.items()})
        self.game.setAccessibleName("Game")
        self.game.put(campaign.play.journey and campaign.play.journey.game)
        self.sections, self._pages = QListWidget(), QStackedWidget()
        self.sections.setAccessibleName("Section")
        # By game, then by section. A game's forms are built when it is first chosen.
        self.forms: dict[str, dict[str, SchemaForm]] = {}
        self._titles: dict[str, list[str]] = {}
        self._page_of: dict[SchemaForm, QWidget] = {}
        self.game.edited.connect(self._show_game)
        self.sections.currentRowChanged.connect(self._show_section)
        self._show_game()
        hint = "Keep these changes, and go on to the other games, or to one of your own"
        others = button("Other games…", lambda: self._go_on(edit_others), hint=hint)
        side = panel(column(self.game, self.sections, others))
        side.setFixedWidth(170)
        self.resize(800, 560)
        self.reset_section = button("Reset this section", lambda: self._reset([self._section()]))
        self.reset_all = button("Reset all", lambda: self._reset(list(self._current)))
        self.present(row(side, self._pages, spacing=12), self.reset_section, self.reset_all)

    def _go_on(self, edit_others: Callable[[], None]) -> None:
        self.accept()
        if not self.isVisible():
            edit_others()

    @property
    def _current(self) -> dict[str, SchemaForm]:
        return self.forms[self.game.get()]

    def _section(self) -> str:
        return list(self._current)[self.sections.currentRow()]

    def _show_game(self) -> None:
        game = GAMES[self.game.get()]
        if game.id not in self.forms:
            self._build(game)
        self.sections.clear()
        self.sections.addItems(self._titles[game.id])
        self.sections.setCurrentRow(0)
        self._mark_changed()

    def _build(self, game: Game[Any, Any]) -> None:
        schema = game.rules_model.model_json_schema()
        values = game.rules(self.campaign.house_rules).model_dump(mode="json")
        names = sorted(values, key=lambda name: name in _LAST)
        self._titles[game.id] = [schema["properties"][name]["title"] for name in names]
        self.forms[game.id] = {}
        for name in names:
            made = SchemaForm(schema["properties"][name], schema["$defs"], values[name])
            made.edited.connect(self._mark_changed)
            self.forms[game.id][name] = made
            self.destroyed.connect(made.deleteLater)  # it has no parent until it is looked at

    def _show_section(self, at: int) -> None:
        if at >= 0:
            if (made := self._current[self._section()]) not in self._page_of:
                self._page_of[made] = scrolling(panel(column(made, None, margin=4)))
                self._pages.addWidget(self._page_of[made])
            self._pages.setCurrentWidget(self._page_of[made])

    def _mark_changed(self) -> None:
        game = GAMES[self.game.get()]
        standard = game.rules({}).model_dump(mode="json")
        for at, (name, made) in enumerate(self._current.items()):
            changed = "" if _words(made.get()) == _words(standard[name]) else "  (changed)"
            self.sections.item(at).setText(self._titles[game.id][at] + changed)

    def _reset(self, names: list[str]) -> None:
        for name in names:
            self._current[name].put(GAMES[self.game.get()].standard_rules[name])
        self._mark_changed()

    def apply(self) -> None:
        overrides = {}
        for name, forms in self.forms.items():
            game = GAMES[name]
            try:
                rules = game.rules_model.model_validate(
                    {key: at.get() for key, at in forms.items()}
                )
            except ValidationError as error:
                problem = error.errors()[0]
                section, *place = problem["loc"]
                fields = forms[str(section)].fields
                field = fields.get(tuple(place)) or fields[tuple(place[:-1])]
                cause = problem["msg"].removeprefix("Value error, ")
                raise Refusal(f"{field.accessibleName()}: {cause}") from error
            overrides[name] = game.overrides(rules)
        self.campaign.edit(
            "house rules", (self.campaign.set_house_rules(*item) for item in overrides.items())
        )


def _words(value: Any) -> Any:
    """A list typed with commas holds its numbers as text."""
    if isinstance(value, dict):
        return {key: _words(part) for key, part in value.items()}
    return [str(part) for part in value] if isinstance(value, list) else value
