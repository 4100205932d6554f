"""Editing the tables that stocking takes its words from."""

from PySide6.QtWidgets import QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking.tables import PREFIX, stock_tables
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.tables.editor import TableEditor
from hexdesk.ui.widgets.basics import column, label

_HELP = (
    "A row can be a plain sentence, or fields such as “If: cave // Now: … // Rumour: …”. "
    "{one/other} is a choice. The manual's page on stocking lists the fields."
)


class StockTablesDialog(FormDialog):
    """Only a table that the GM changes becomes one of the campaign's."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Stocking tables")
        self._campaign = campaign
        self.editor = TableEditor(campaign.tables.ordered(), stock_tables(), PREFIX)
        self.resize(1040, 620)
        self.present(column(self.editor, label(_HELP, "muted", wrap=True)))

    def holds_changes(self) -> bool:
        self.editor.rename()
        return self.editor.own != dict(self._campaign.tables)

    def apply(self) -> None:
        self.editor.finish()
        tables = self._campaign.tables
        edit = tables.put_many({**dict.fromkeys(tables), **self.editor.own})
        self._campaign.edit("edit stocking tables", [edit])
