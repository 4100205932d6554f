"""Try a week: a draft's figures, worked out on another thread while the GM goes on typing."""

import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from PySide6.QtWidgets import QFrame

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.trial import Trial, try_a_week
from hexdesk.rules.words import sentence
from hexdesk.ui.widgets.basics import button, column, label, restyle
from hexdesk.ui.widgets.timers import deferred

_PAUSE_MS = 400  # in the typing, before the week is tried again
_POLL_MS = 30
_CAPTION = "Try a week"


class WeekTrial(QFrame):
    """Once it has been asked for, it follows the draft. Stop it before the campaign changes."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._asked = campaign, False
        self._definition: Definition | None = None
        self._result: Future[Trial] = Future()
        self._share = 0.0
        hint = "Play many weeks of these rules on the open map, changing nothing"
        self.button = button(_CAPTION, self._start, "dices", hint=hint)
        self.figures = label(wrap=True)
        self._pause = deferred(self, _PAUSE_MS, self._start)
        self._poll = deferred(self, _POLL_MS, self._look)
        self.setLayout(column(self.figures, self.button, spacing=8))

    def follow(self, definition: Definition | None) -> None:
        """None while the draft has mistakes."""
        if definition != self._definition:
            self._definition = definition
            self.stop()
            restyle(self.figures, "role", "muted")
            if self._asked:
                self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        self._poll.stop()
        self._result.cancel()
        self.button.setText(_CAPTION)

    def _start(self) -> None:
        self.stop()
        campaign, definition, self._asked = self._campaign, self._definition, True
        if definition is None or campaign.world.settings.plan:
            cause = "Go to a map of hexes" if definition else "Mend the mistakes"
            self.figures.setText(f"{cause}, to try a week.")
            return
        result = self._result = Future[Trial]()
        self._share = 0

        def report(share: float) -> None:
            self._share = share
            if result.cancelled():
                raise Cancelled

        def run() -> None:
            with suppress(InvalidStateError):  # it has been cancelled
                try:
                    place = campaign.map_id, campaign.party_id
                    result.set_result(try_a_week(campaign, definition, *place, progress=report))
                except BaseException as error:
                    result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        self._look()

    def _look(self) -> None:
        if not self._result.done():
            self.button.setText(f"Trying… {self._share:.0%}")
            self._poll.start()
            return
        self.button.setText(_CAPTION)
        try:
            lines = self._result.result().lines()
        except Refusal as refusal:
            lines = [sentence(str(refusal))]
        self.figures.setText("\n".join(lines))
        restyle(self.figures, "role", "")
