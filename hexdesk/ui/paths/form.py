"""One path's name and kind, in a form."""

from PySide6.QtWidgets import QWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.groups.choice import GroupChoice
from hexdesk.ui.widgets.basics import column, form, tip
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.path_kinds import kind_fields, kind_names
from hexdesk.world.things import PathKind


class PathForm(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, key: int) -> None:
        super().__init__(parent, "Path")
        self._campaign, self._paths, self._key = campaign, campaign.world.paths, key
        self._path = path = self._paths[key]
        self.name, self.kind = Line("Name"), Choice(kind_names(campaign.world, list(PathKind)))
        self.name.put(path.name)
        self.kind.put(path.own or path.kind)
        self.lettered = Check("Write the name along it", path.lettered or not path.name)
        self.lettered.setToolTip(tip("The players read it too, where they have seen the path"))
        self.gm_only = Check("GM-only", path.gm_only)
        sheet = form(
            ("Name", self.name),
            ("", self.lettered),
            ("Kind", self.kind),
            ("", self.gm_only),
        )
        self.group = GroupChoice(sheet, self.gm_only)
        self.group.offer_groups(campaign.world)
        self.group.put(path.group)
        self.setMinimumWidth(380)
        self.present(column(sheet))

    def apply(self) -> None:
        name = self.name.get().strip()
        path = self._path.but(
            name=name,
            lettered=bool(name) and self.lettered.get(),
            gm_only=self.gm_only.get(),
            group=self.group.get(),
            **kind_fields(self.kind.get()),
        )
        self._campaign.edit("edit path", [self._paths.put(self._key, path)])
