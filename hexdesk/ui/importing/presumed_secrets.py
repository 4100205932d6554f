"""The question about what an import kept secret for want of knowing better."""

from PySide6.QtWidgets import QFrame

from hexdesk.campaign.history import UndoStep
from hexdesk.formats.presumed_secrets import PresumedSecrets
from hexdesk.rules.words import listed
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, label, row


class PresumedSecretsBar(QFrame):
    """Shows until its button has made those things ordinary, and again if that is undone."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._presumed = session, PresumedSecrets()
        self._answer: UndoStep | None = None
        self.setProperty("role", "banner")
        self.message = label(wrap=True)
        self.button = button("Make them ordinary", self._dismiss, "eye")
        line = row(self.message, self.button)
        line.setStretch(0, 1)
        line.setContentsMargins(12, 4, 6, 4)
        self.setLayout(line)
        self.hide()
        session.settled.connect(self._follow)
        session.map_shown.connect(lambda: self.offer(None))

    def offer(self, presumed: PresumedSecrets | None) -> None:
        self._presumed, self._answer = presumed or PresumedSecrets(), None
        if presumed:
            things = listed(
                f"{count:,} {noun[count > 1]}" for noun, count in presumed.counts().items()
            )
            self.message.setText(
                f"The file does not tell whether these are GM-only, so they are secret: {things}."
            )
        self._follow()

    def _dismiss(self) -> None:
        campaign, before = self._session.campaign, self._session.campaign.history.last
        campaign.edit("make ordinary", self._presumed.made_ordinary(campaign.world))
        if campaign.history.last is before:  # the GM had seen to each already
            self._presumed = PresumedSecrets()
        self._answer = campaign.history.last
        self._follow()

    def _follow(self) -> None:
        answered = self._answer and self._answer in self._session.campaign.history.done
        self.setVisible(not answered and bool(self._presumed))
