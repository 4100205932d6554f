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


class _Sections(dict[str, SchemaForm]):
    """A game's forms by section. Each is built when it is first needed, and given to `built`."""

    def __init__(
        self, game: Game[Any, Any], campaign: Campaign, built: Callable[[SchemaForm], None]
    ) -> None:
        self._schema, self._built = game.rules_model.model_json_schema(), built
        self._values: dict[str, Any] = game.rules(campaign.house_rules).model_dump(mode="json")
        self.standard = game.rules({}).model_dump(mode="json")
        names = sorted(self._values, key=lambda name: name in _LAST)
        self.titles: dict[str, str] = {
            name: self._schema["properties"][name]["title"] for name in names
        }

    def __missing__(self, name: str) -> SchemaForm:
        schema = self._schema
        self[name] = SchemaForm(schema["properties"][name], schema["$defs"], self._values[name])
        self._built(self[name])
        return self[name]

    def rules(self) -> dict[str, Any]:
        return self._values | {name: made.get() for name, made in self.items()}

    def put(self, name: str, value: Any) -> None:
        self._values[name] = value
        if name in self:
            self[name].put(value)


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
        self.forms: dict[str, _Sections] = {}  # by game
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
        self.reset_all = button("Reset all", lambda: self._reset(list(self._current.titles)))
        self.present(row(side, self._pages, spacing=12), self.reset_section, self.reset_all)

    def _go_on(self, edit_others: Callable[[], None]) -> None:
        self.accept()
        if not self.isVisible():
            edit_others()

    @property
    def _current(self) -> _Sections:
        return self.forms[self.game.get()]

    def _section(self) -> str:
        return list(self._current.titles)[self.sections.currentRow()]

    def _show_game(self) -> None:
        game = GAMES[self.game.get()]
        if game.id not in self.forms:
            self.forms[game.id] = _Sections(game, self.campaign, self._add_page)
        self.sections.clear()
        self.sections.addItems(list(self._current.titles.values()))
        self.sections.setCurrentRow(0)
        self._mark_changed()

    def _add_page(self, made: SchemaForm) -> None:
        made.edited.connect(self._mark_changed)
        self._page_of[made] = scrolling(panel(column(made, None, margin=4)))
        self._pages.addWidget(self._page_of[made])

    def _show_section(self, at: int) -> None:
        if at >= 0:
            self._pages.setCurrentWidget(self._page_of[self._current[self._section()]])

    def _mark_changed(self) -> None:
        rules, standard = self._current.rules(), self._current.standard
        for at, (name, title) in enumerate(self._current.titles.items()):
            changed = "" if _words(rules[name]) == _words(standard[name]) else "  (changed)"
            self.sections.item(at).setText(title + changed)

    def _reset(self, names: list[str]) -> None:
        for name in names:
            self._current.put(name, self._current.standard[name])
        self._mark_changed()

    def apply(self) -> None:
        overrides = {}
        for name, forms in self.forms.items():
            game = GAMES[name]
            try:
                rules = game.rules_model.model_validate(forms.rules())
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
