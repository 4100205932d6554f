from PySide6.QtWidgets import QApplication, QToolButton

from hexdesk.render.geometry.window import Window
from hexdesk.world.path_kinds import own_kinds


def opened_by(gm, within, name):
    buttons = within.findChildren(QToolButton)
    next(at for at in buttons if at.isVisible() and at.accessibleName().startswith(name)).click()
    gm.settle()
    return QApplication.activeModalWidget()


def test_a_kind_is_made_from_the_tool_and_drawn_with_a_name(vale):
    vale.press("R")
    tool = vale.window.toolbox.tool
    vale.click("Kinds…", vale.window.toolbox.edit_panel)
    dialog = QApplication.activeModalWidget()
    dialog.add("Railway")
    vale.type("Tramway", dialog.name)
    vale.confirm(dialog)
    (own,) = own_kinds(vale.world).values()
    assert (own.name, own.line, tool.kind.get()) == ("Tramway", "railway", own)
    vale.type("Number 9", tool.name)
    vale.drag("0202", "0502")
    path = vale.world.paths[max(vale.world.paths)]
    assert (path.own, path.name, path.lettered, tool.name.get()) == (own, "Number 9", True, "")

    dialog = vale.form("path_kinds")
    dialog.delete()
    vale.confirm(dialog)
    assert path not in vale.world.paths.values()
    assert tool.kind.get() == "road"
    vale.campaign.undo()
    assert path in vale.world.paths.values()


def test_the_inspector_names_a_path_and_changes_its_kind_in_one_step(vale):
    vale.click_hex("0105")
    ((key, before),) = vale.world.paths.at(vale.hex("0105")).items()
    dialog = opened_by(vale, vale.window.inspector, "Name or change")
    dialog.name.selectAll()
    vale.type("Drove", dialog.name)
    dialog.lettered.put(True)
    vale.choose(dialog.kind, "Trail")
    vale.confirm(dialog)
    assert vale.world.paths[key] == before.but(name="Drove", lettered=True, kind=before.kind.TRAIL)
    vale.campaign.undo()
    assert (vale.world.paths[key], vale.campaign.modified) == (before, False)


def test_the_label_tool_passes_over_a_paths_name(vale):
    paths = vale.world.paths
    named = {key: path.but(name="Drove", lettered=True) for key, path in paths.items()}
    vale.campaign.edit("name", [paths.put_many(named)])
    view = vale.window.map
    view.grab()
    assert "Drove" in [at[0] for at in view.renderer.imprint(Window.of(view.camera)).annotations]
    assert "Drove" not in [at.text for at in view.texts_in(None)]
