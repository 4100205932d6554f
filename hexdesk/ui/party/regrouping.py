"""The forms that split, join, add, rename and delete parties, and that share a map."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialogButtonBox, QLayout, QListWidget, QListWidgetItem, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_NAME
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.parties import add_group, remove_party, rename_party, successor
from hexdesk.rules import engine
from hexdesk.rules.contents import id_by_name
from hexdesk.rules.journal import Step
from hexdesk.rules.party import Party
from hexdesk.rules.regrouping import halves, percent_by_heads, place_of, second_half, split_step
from hexdesk.rules.words import counted, duration, listed
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.widgets.basics import column, form, heading, label
from hexdesk.ui.widgets.fields import Check, Choice, Line, Number

_ROW_PX = 22


class _PartyForm(FormDialog):
    """About the party in play. `outcome` says what the button will do."""

    def __init__(self, parent: QWidget, campaign: Campaign, title: str, verb: str) -> None:
        super().__init__(parent, title)
        self.campaign, self.own_name = campaign, campaign.party_names[campaign.party_id]
        self.outcome = label(role="muted", wrap=True)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText(verb)
        self.setMinimumWidth(440)

    def _ask(self, *parts: QWidget | QLayout) -> None:
        self.present(column(*parts, self.outcome, spacing=8))

    def _name_field(self, proposed: str) -> Line:
        field = Line("Name")
        field.setMaxLength(MAX_NAME)
        field.put(proposed)
        field.selectAll()
        return field

    def _unused(self, name: str) -> str:
        names = (name, *(f"{name} {n}" for n in range(2, len(self.campaign.parties) + 2)))
        return next(at for at in names if id_by_name(self.campaign.names_of_parties, at) is None)


class _Ticks(QListWidget):
    """Things to tick, by key."""

    def __init__(self, title: str, names: dict[int, str], ticked: list[int]) -> None:
        super().__init__()
        self._keys = list(names)
        self.setAccessibleName(title)
        for key, name in names.items():
            item = QListWidgetItem(name, self)
            item.setCheckState(Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked)
            item.setSizeHint(QSize(0, _ROW_PX))
        self.setFixedHeight(min(len(names), 8) * _ROW_PX + 6)

    def get(self) -> list[int]:
        states = (self.item(at).checkState() for at in range(self.count()))
        return [k for k, at in zip(self._keys, states, strict=True) if at is Qt.CheckState.Checked]


class SplitForm(_PartyForm):
    """The share of the supplies follows the count of heads, until the GM sets it."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "Split the party", "Split")
        self._party, now = campaign.play.party, campaign.now
        names = {at: member.name for at, member in enumerate(self._party.characters)}
        self.name, self.who = (
            self._name_field(self._unused("Scouts")),
            _Ticks("Who goes", names, second_half(self._party)),
        )
        self.share, self._share_set = Number(0, 100, suffix=" %", step=5), False
        self.play_next = Check("Play them next", True)
        self._game = now.game if now else None
        supplies = [("Their share of the supplies", self.share)] * bool(self._supplies(self._party))
        self.who.itemChanged.connect(self._refresh)
        self.share.edited.connect(self._take_share)
        self._refresh()
        self._ask(
            form(("Name", self.name)),
            heading("Who goes"),
            self.who,
            form(*supplies),
            self.play_next,
        )

    def _supplies(self, party: Party) -> str:
        return listed(self._game.supply_words(party)) if self._game else ""

    def _take_share(self) -> None:
        self._share_set = True
        self._refresh()

    def _refresh(self) -> None:
        if not self._share_set:
            self.share.put(percent_by_heads(self._party, self.who.get()))
        parts = halves(self._party, self.who.get(), self.share.get())
        taken, kept = map(self._supplies, parts)
        supplies = f"They take {taken}, and leave {kept}. " * bool(taken)
        self.outcome.setText(f"{supplies}Both parties start with all that is on the map so far.")

    def apply(self) -> None:
        step = split_step(self.campaign, self.name.get(), self.who.get(), self.share.get())
        self.campaign.step(step)
        if self.play_next.get():
            self.campaign.focus(party_id=step.party)


class _OtherPartyForm(_PartyForm):
    def _ask_which(self, caption: str, *more: tuple[str, QWidget]) -> None:
        """It starts on one that is in the same hex, if there is any."""
        campaign = self.campaign
        names = campaign.names_of_parties.items()
        self.other = Choice({key: name for key, name in names if key != campaign.party_id})
        self.other.put(next(filter(self._is_here, sorted(campaign.parties)), None))
        self.other.edited.connect(self._choose_other)
        self._choose_other()
        self._ask(form((caption, self.other), *more))

    def _is_here(self, other: int) -> bool:
        ours, theirs = self.campaign.play.journey, self.campaign.parties[other].journey
        if not (ours and theirs) or other == self.campaign.party_id:
            return False
        return (ours.map, ours.hex) == (theirs.map, theirs.hex)

    def _choose_other(self) -> None:
        self._refresh()

    def _refresh(self) -> None:
        other = self.other.get()
        self.outcome.setText(" ".join(self._results(other, self.campaign.party_names[other])))

    def _results(self, other: int, name: str) -> list[str]:
        raise NotImplementedError


class JoinForm(_OtherPartyForm):
    """Of two in one hex, the older goes on, so that scouts who return do not swallow the party."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "Join two parties", "Join")
        self.going_on = Choice()
        self.going_on.edited.connect(self._refresh)
        self._ask_which(f"Join {self.own_name} and", ("They go on as", self.going_on))

    def _choose_other(self) -> None:
        campaign, other = self.campaign, self.other.get()
        keys = [campaign.party_id, *[other] * bool(campaign.parties[other].journey)]
        self.going_on.offer({key: campaign.party_names[key] for key in keys})
        self.going_on.put(min(keys) if self._is_here(other) else campaign.party_id)
        self._refresh()

    def _taker_and_taken(self) -> tuple[int, int]:
        own, other = self.campaign.party_id, self.other.get()
        return (own, other) if self.going_on.get() == own else (other, own)

    def _results(self, other: int, name: str) -> list[str]:
        campaign, both = self.campaign, self._taker_and_taken()
        results = ["They pool their people, supplies and maps."]
        taker, taken = (campaign.party_names[key] for key in both)
        ours, theirs = (engine.situation(campaign, key) for key in both)
        if ours and theirs:
            if ahead := theirs.moment - ours.moment:
                waits = taker if ahead > 0 else taken
                results.append(f"The wait for {waits} is {duration(abs(ahead))}, at no cost.")
            if not self._is_here(other):
                where, to = place_of(theirs, campaign.world), place_of(ours, campaign.world)
                results.append(
                    f"They are not in one place: this brings {taken} from {where} to {to}."
                )
            if theirs.game is not ours.game:
                results.append(f"They all go on in {ours.game.title}.")
        if campaign.audience in both:
            results.append("The players will see the pooled map.")
        return results

    def apply(self) -> None:
        campaign, (taker, taken) = self.campaign, self._taker_and_taken()
        was = campaign.map_id, campaign.party_id
        campaign.focus(party_id=taker)
        try:
            campaign.step(Step(verb="join", party=taken))
        except Refusal:
            campaign.focus(*was)
            raise


class ShareForm(_OtherPartyForm):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "Share the map", "Share")
        self._ask_which(f"Give the map of {self.own_name} to")

    def _results(self, other: int, name: str) -> list[str]:
        return [
            "They get it as it is, with any mistakes and old news.",
            "Where both know a hex, the later sighting wins. Nothing is given in return.",
            *["The players will see it."] * (self.campaign.audience == other),
        ]

    def apply(self) -> None:
        self.campaign.step(Step(verb="share", party=self.other.get()))


class NewPartyForm(_PartyForm):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "New party", "Add")
        maps = campaign.prepared_maps.ordered().items()
        names = {key: at.name + " (common knowledge)" * at.common for key, at in maps}
        self.name = self._name_field(self._unused("Second group"))
        self.maps = _Ticks("Maps", names, [key for key, at in maps if at.common])
        self.outcome.setText(
            "They know nothing else, and have a game, a date and a journal of their own."
            if names
            else "They start out knowing nothing. To give every new party the campaign's common "
            "knowledge, make it in Campaign › Prepared maps."
        )
        known = [heading("They start with"), self.maps] if names else []
        self._ask(form(("Name", self.name)), *known)

    def apply(self) -> None:
        add_group(self.campaign, self.name.get(), self.campaign.play.today.day, self.maps.get())


class RenamePartyForm(_PartyForm):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "Rename the party", "Rename")
        self.name = self._name_field(self.own_name)
        self.present(form(("Name", self.name)))

    def apply(self) -> None:
        campaign = self.campaign
        campaign.edit(
            "rename a party", [rename_party(campaign, campaign.party_id, self.name.get())]
        )


class DeletePartyForm(_PartyForm):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, campaign, "Delete the party", "Delete")
        play = campaign.play
        maps = [play.knowledge[key] for key in play.knowledge]
        hexes = sum(len(at.chart.keys) + len(at.only_sketched) for at in maps)
        goes = [
            counted(len(play.party.characters), "character"),
            "their supplies",
            *["their mount or boat"] * bool(play.party.vehicle),
            *["their journey"] * bool(play.journey),
            f"their map of {counted(hexes, 'hex', 'hexes')}",
            "their recap",
        ]
        words = f"With it go {listed(goes)}. Its entries stay in the journal. Undo brings it back."
        if campaign.audience == campaign.party_id:
            heir = campaign.party_names[successor(campaign, campaign.party_id)]
            words += f" The curtain will be drawn, with the map of {heir} behind it."
        self.outcome.setText(words)
        self._ask(label(f"Delete {self.own_name}?", "title", wrap=True))

    def apply(self) -> None:
        self.campaign.edit("delete a party", remove_party(self.campaign, self.campaign.party_id))


FORMS: dict[str, Callable[[QWidget, Campaign], FormDialog]] = {
    "split": SplitForm,
    "join": JoinForm,
    "share": ShareForm,
    "add": NewPartyForm,
    "rename": RenamePartyForm,
    "delete": DeletePartyForm,
}
