"""What must not scroll out of sight: a refusal, events that are due, offers and reminders."""

from functools import partial

from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Kind, Overrulable
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.play.card import DockCard
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.hex_notes import HexNotes
from hexdesk.ui.play.result import Said
from hexdesk.ui.rich_text.prose import paragraph, text


class WaitingCard(DockCard):
    def __init__(self, driver: Driver, notes: HexNotes) -> None:
        super().__init__("Waiting for you", "waiting", 0.24)
        self.driver, self._notes = driver, notes

    def refresh(self, now: AnySituation, said: list[Said]) -> None:
        self.begin()
        lines = [self._refusal()]
        # While dice are asked for, the rest can wait, and the dock still fits a small screen.
        if not self.driver.asked:
            events = (at.event for at in said if at.waits)
            for event in sorted(events, key=lambda at: at.kind is Kind.CUE):
                if event.kind is Kind.KEY:
                    lines.append(self._notes.markdown(self, event.text))
                else:
                    words = text(event.text, bold=event.kind is Kind.DUE)
                    lines.append(paragraph(words, self._notes.offers(self, event)))
            if reminders := now.game.reminders(now):
                lines.append(paragraph(text(" ".join(reminders), theme.current().warning)))
        self.finish("".join(lines))

    def _refusal(self) -> str:
        refusal = self.driver.refusal
        if refusal is None:
            return ""
        ways_out = refusal.ways_out if isinstance(refusal, Overrulable) else ()
        links = [self.link(at.label, partial(self.driver.overrule, at.step)) for at in ways_out]
        return paragraph(text(sentence(str(refusal)), bold=True), " · ".join(links))
