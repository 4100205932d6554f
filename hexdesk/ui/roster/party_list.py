"""The list of parties at the top of the dock, once there is more than one."""

from functools import cache

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QShowEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.campaign.parties import show_party_in_play
from hexdesk.render.overlays.tags import tag_image
from hexdesk.ui import theme
from hexdesk.ui.roster.whereabouts import party_colour, place_and_time
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column, label, panel, row, tip

_ROW_PX, _MOST_ROWS = 22, 3.5  # half a row shows that there are more
_NAME, _PLACE, _TIME, _SHOWN = range(4)


class PartyRoster(QWidget):
    """A click plays a party. Only the button below the list changes what players are shown."""

    chosen = Signal()  # by the GM's click

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._ids: list[int] = []
        self._described: dict[int, object] = {}
        self.list = rows = QTreeWidget()
        rows.setAccessibleName("Parties")
        rows.setColumnCount(4)
        rows.setHeaderHidden(True)
        rows.setRootIsDecorated(False)
        rows.setUniformRowHeights(True)
        rows.setAllColumnsShowFocus(True)
        rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = rows.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(24)
        header.setMaximumSectionSize(150)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_TIME, QHeaderView.ResizeMode.Stretch)
        self.audience = label(role="warning")
        self.audience.setMinimumWidth(1)
        self.show_button = button(
            "Show them this one", lambda: show_party_in_play(session.campaign), "monitor"
        )
        self.show_button.setProperty("role", "compact")
        line = row(self.audience, self.show_button)
        line.setStretch(0, 1)
        self._notice = panel(line)
        self.setLayout(column(rows, self._notice, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        rows.itemSelectionChanged.connect(self._choose)
        session.settled.connect(self.refresh)
        session.replaced.connect(self.refresh)
        if len(session.campaign.parties) == 1:  # shown now, it would flash up as a window
            self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.refresh()

    def refresh(self) -> None:
        if (several := len(self.session.campaign.parties) > 1) == self.isHidden():
            self.setVisible(several)
        elif self.isVisible():
            self._fill()

    def _fill(self) -> None:
        campaign, rows = self.session.campaign, self.list
        names = campaign.names_of_parties
        with QSignalBlocker(rows):
            if self._ids != list(names):
                self._ids, self._described = list(names), {}
                rows.clear()
                rows.addTopLevelItems([QTreeWidgetItem() for _ in names])
                rows.setFixedHeight(round(min(len(names), _MOST_ROWS) * _ROW_PX) + 2)
            for at, (party_id, name) in enumerate(names.items()):
                self._describe(rows.topLevelItem(at), party_id, name)
            rows.setCurrentItem(rows.topLevelItem(self._ids.index(campaign.party_id)))
        self._notice.setVisible(campaign.audience != campaign.party_id)
        self.audience.setText(f"Players see: {names[campaign.audience]}")

    def _describe(self, item: QTreeWidgetItem, party_id: int, name: str) -> None:
        campaign = self.session.campaign
        texts, shown = (name, *place_and_time(campaign, party_id)), party_id == campaign.audience
        if self._described.get(party_id) == (state := (texts, shown, theme.current())):
            return  # a step changes one row, and Qt measures each cell that is set
        self._described[party_id] = state
        for at, text in enumerate(texts):
            item.setText(at, text)
            item.setToolTip(at, tip(" · ".join(filter(None, texts))))
            item.setForeground(at, QColor(theme.current().muted if at else theme.current().text))
        item.setIcon(_NAME, _dot(party_colour(party_id)))
        item.setIcon(_SHOWN, theme.text_icon("monitor") if shown else QIcon())
        item.setToolTip(_SHOWN, tip("The players see this party's map" * shown))
        item.setSizeHint(_SHOWN, QSize(26, _ROW_PX))

    def _choose(self) -> None:
        if chosen := self.list.selectedItems():
            self.session.campaign.focus(
                party_id=self._ids[self.list.indexOfTopLevelItem(chosen[0])]
            )
            self.chosen.emit()


@cache
def _dot(colour: str) -> QIcon:
    return theme.picture_icon(tag_image("", colour, 3))
