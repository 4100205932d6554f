"""The last result in plain words, with its dice and what the GM can do about it."""

from functools import partial
from itertools import islice

from PySide6.QtCore import QSize
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidgetAction

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import TOO_LATE
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.journal import Entry, Kind, Overrulable, Step
from hexdesk.rules.parties import RECENT, journal_keys
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver, fresh_faces
from hexdesk.ui.rich_text.die_faces import die_face
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.widgets.basics import column, label, panel
from hexdesk.ui.widgets.fields import Line

_LEAST_HEIGHT = 64
_GAP = '<p style="font-size:5px;margin:0">&nbsp;</p>'
_MOST_ENTRIES = 8
_MOST_FACES_LISTED = 20


class ResultView(Prose):
    def __init__(self, driver: Driver, writer: NoteWriter) -> None:
        super().__init__("Last result")
        self.driver = driver
        self.menu: QMenu | None = None
        self._writer = writer
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """As tall as the result, where there is room; the selected hex gets the rest."""
        needed = round(self.document().size().height()) + 2 * self.frameWidth() + 2
        return QSize(self.width(), min(max(needed, _LEAST_HEIGHT), self.window().height() // 3))

    def refresh(self) -> None:
        self.begin()
        campaign, first = self.driver.session.campaign, self.driver.first_shown
        own = journal_keys(campaign, campaign.party_id, RECENT)  # the newest first
        keys = islice(own, 1 if first is None else _MOST_ENTRIES)
        parts = [self._entry(key, campaign.journal[key]) for key in keys if key >= (first or 0)]
        self.finish(_GAP.join(filter(None, [self._refusal(), *parts])))

    def _refusal(self) -> str:
        refusal = self.driver.refusal
        if refusal is None:
            return ""
        ways_out = refusal.ways_out if isinstance(refusal, Overrulable) else ()
        links = [self.link(at.label, partial(self.driver.overrule, at.step)) for at in ways_out]
        reason = text(sentence(str(refusal)), theme.current().secret, bold=True)
        return paragraph(reason, " · ".join(links))

    def _entry(self, key: int, entry: Entry) -> str:
        amendable = self.driver.session.campaign.amendable(key)
        lines: list[str] = []
        due: list[str] = []
        rolls_before = 0
        for event in entry.events:
            if event.kind is Kind.KEY:
                of_event = event.facts.get("of_event")
                # The notes of the selected hex stand just below already.
                if of_event or entry.hex != self.driver.session.hex:
                    notes = self._writer.notes(self, event.text, theme.current().secret)
                    (due if of_event else lines).append(notes)
                rolls_before += len(event.rolls)
                continue
            clicked = partial(self._die_clicked, key, rolls_before)
            rolls_before += len(event.rolls)
            links = [
                self.link(at.label, partial(self.driver.follow_up, at.step))
                for at in event.offers
                if self._open(at.step)
            ]
            if event.kind is Kind.ENCOUNTER and amendable:
                links.append(self.link("Dismiss", partial(self.driver.dismiss, key)))
            line = paragraph(self.event_text(event, clicked), " · ".join(links))
            # These come last in a step, but must never be scrolled out of sight.
            if event.kind is Kind.DUE or event.facts.get("of_event"):
                due.append(line)
            else:
                lines.insert(0 if event.kind is Kind.ENCOUNTER else len(lines), line)
        return "".join((*due, *lines))

    def _open(self, step: Step) -> bool:
        """An offer to show a site lapses once the players have that much of it."""
        now = self.driver.session.campaign.now
        if step.verb != "reveal" or now is None:
            return True
        site_id = step.numbers[0]
        site, knowledge = now.world.sites.get(site_id), now.knowledge
        known = site is None or knowledge.knows(site_id, site)
        return not (known or (bool(step.words) and site_id in knowledge.cues))

    def _die_clicked(self, key: int, rolls_before: int, roll_index: int, die: int) -> None:
        if not self.driver.session.campaign.amendable(key):
            self.driver.refuse(TOO_LATE)
            return
        index = rolls_before + roll_index
        roll = self.driver.session.campaign.journal[key].rolls[index]
        dice = parse_dice(roll.dice)
        set_dice = partial(self.driver.set_dice, key, index)

        def set_face(face: int) -> None:
            set_dice([*roll.faces[:die], face, *roll.faces[die + 1 :]])

        if self.menu:
            self.menu.deleteLater()
        self.menu = menu = QMenu(self)
        menu.addAction("Reroll", lambda: set_face(fresh_faces(dice)[die]))
        if len(dice.sides) > 1:
            menu.addAction(f"Reroll all {dice.text}", lambda: set_dice(None))
        menu.addSeparator()
        if (sides := dice.sides[die]) <= _MOST_FACES_LISTED:
            for face in range(1, sides + 1):
                icon = picture_icon(die_face(False, sides, face, 2))
                menu.addAction(
                    icon, f"&{face}" if face < 10 else str(face), partial(set_face, face)
                )
        typed, complaint = Line(f"Type your {dice.text}"), label(role="warning")
        complaint.hide()

        def use_typed() -> None:
            try:
                faces = dice.faces_from(typed.get(), apart=roll.apart)
            except Refusal as refusal:
                complaint.setText(str(refusal))
                complaint.show()
                menu.adjustSize()
            else:
                menu.close()
                set_dice(faces)

        typed.returnPressed.connect(use_typed)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(panel(column(typed, complaint, margin=4)))
        menu.addAction(holder)
        menu.popup(QCursor.pos())
        typed.setFocus()
