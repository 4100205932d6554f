"""The form for one of the players' notes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_PLAYER_NOTE
from hexdesk.campaign.player_notes import add_note, reword_note
from hexdesk.sight.player_notes import PIN_LETTERS
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, form
from hexdesk.ui.widgets.fields import Choice, Line


class PlayerNoteForm(FormDialog):
    """Changes the note with this key, or with None writes one at the selected hex."""

    rubbed_out = Signal()

    def __init__(
        self, parent: QWidget, session: Session, key: int | None, sextant: int | None
    ) -> None:
        super().__init__(parent, "Write on their map")
        self._campaign, self._key = session.campaign, key
        self._place, self._sextant = session.hex, sextant
        self.text = Line("What the players write")
        self.text.setMaxLength(MAX_PLAYER_NOTE)
        self.text.setMinimumWidth(320)
        pins = {pin: f"{letter}   {pin.capitalize()}" for pin, letter in PIN_LETTERS.items()}
        self.pin = Choice({**pins, "": "None"})
        buttons = []
        if key is not None:
            note = self._campaign.knowledge.notes[key]
            self.text.put(note.text)
            self.pin.put(note.pin)
            buttons.append(button("Rub out", self.rubbed_out.emit))
            self.rubbed_out.connect(self.reject)
        self.present(form(("Words", self.text), ("Pin", self.pin)), *buttons)

    def apply(self) -> None:
        campaign, words = self._campaign, (self.text.get(), self.pin.get())
        if self._key is not None:
            campaign.edit("change their note", reword_note(campaign, self._key, *words))
        elif self._place is not None:
            edits = add_note(campaign, self._place, *words, self._sextant)
            campaign.edit("write on their map", edits)
