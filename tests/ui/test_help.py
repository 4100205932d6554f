import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QTableView,
    QWidget,
)

from hexdesk.base.bundled import MANUAL
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.help import pages
from hexdesk.ui.help.shortcuts import shortcut_groups
from hexdesk.ui.play.keys import open_actions
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.basics import column


def palette(gm, text):
    gm.press("Ctrl+/")
    gm.type(text, QApplication.activePopupWidget().query)
    return QApplication.activePopupWidget()


def test_the_palette_finds_a_command_by_what_it_is_for_and_runs_it(launch):
    gm = launch(SAMPLE)
    assert palette(gm, "blank projector").chosen.title == "Curtain"
    gm.press("Return")
    assert gm.window.projector.curtained
    assert not QApplication.activePopupWidget()


def test_the_palette_changes_mode_for_a_tool_and_plays_steps(launch):
    gm = launch(SAMPLE)
    steps = len(gm.campaign.journal)
    palette(gm, "morning")
    gm.press("Return")
    assert len(gm.campaign.journal) == steps + 1
    palette(gm, "call encounter")
    gm.press("Return")
    assert "Encounter" in gm.result()
    palette(gm, "lasso")
    gm.press("Return")
    assert (gm.window.session.mode, gm.window.toolbox.tool.title) == (Mode.EDIT, "Lasso")


def test_the_palette_offers_the_manual_after_the_commands(vale):
    groups = [offer.group for offer in palette(vale, "import").shown]
    assert groups[0] == "File" and groups[-1] == "Manual"
    vale.press("Esc")
    assert palette(vale, "friend die").chosen.title == "Brighter Worlds › Friends"
    vale.press("Return")
    assert vale.window.help.manual.file == "brighter-worlds.md"


def test_the_palette_runs_nothing_that_is_switched_off(vale):
    found = palette(vale, "end the journey")
    vale.press("Return")
    assert not found.chosen.open_now
    assert found.isVisible()
    assert not vale.campaign.history.done


def test_only_a_passing_message_is_left_behind_with_its_mode(vale):
    banner = vale.window.banner
    vale.press("Ctrl+1")
    vale.window.toolbox.selection.told.emit("Added 3 sites.")
    assert banner.isVisible()
    vale.press("Ctrl+2")
    assert not banner.isVisible() and vale.window.help.guide.isVisible()
    banner.tell("The projector was unplugged.")
    vale.press("Ctrl+1")
    assert banner.isVisible()


def test_the_sheet_lists_every_key_of_the_menus_and_tools(vale):
    listed = {keys for group in shortcut_groups(vale.window.session).values() for keys, _ in group}
    actions = *vale.window.menus.actions.values(), *vale.window.toolbox.actions.values()
    native = QKeySequence.SequenceFormat.NativeText
    assert {action.shortcut().toString(native) for action in actions} - {""} <= listed
    assert "Ctrl+P" in vale.form("shortcuts").sheet.toPlainText()


def test_no_key_has_two_meanings_or_is_one_that_macos_keeps(vale):
    keys = Counter(key for command in vale.window.menus.commands.values() for key in command.keys)
    assert {key for key, count in keys.items() if count > 1} == {"[", "]"}  # one in each mode
    assert not keys.keys() & {"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+?"}


def test_the_guide_moves_on_as_the_gm_does_things_and_stays_closed(launch):
    gm = launch(SAMPLE)
    guide = gm.window.help.guide
    assert guide.isVisible()
    assert guide.lesson.name == "move"
    gm.press("E")
    assert guide.lesson.name == "travel"
    gm.click("Next", guide)
    gm.press("Ctrl+P")
    gm.focus()
    assert guide.lesson.name == "paint"
    gm.press("Ctrl+1", "T")
    gm.click_hex("0303")
    assert guide.lesson.name == "site"
    gm.click("Close the guide")
    again = launch(SAMPLE)
    assert not again.window.help.guide.isVisible()
    again.menu("guide")
    assert again.window.help.guide.lesson.name == "move"


def test_a_tip_makes_way_for_a_message(launch):
    gm = launch(Path(__file__).parents[1] / "data" / "vale.txt")
    assert gm.window.banner.isVisible()
    assert not gm.window.help.guide.isVisible()
    gm.click("Dismiss")
    assert gm.window.help.guide.isVisible()


def test_the_sheet_lists_every_key_that_a_game_offers(start):
    gm = start(ask=False)
    gm.press("Space")
    listed = {keys for keys, _ in shortcut_groups(gm.window.session)["The party"]}
    offered = {action.key for action in open_actions(gm.campaign.now)} - {""}
    assert {"H", "M"} <= offered <= listed


def test_a_form_is_never_larger_than_the_screen(vale):
    form = FormDialog(vale.window, "Large")
    form.resize(5000, 5000)
    form.present(column())
    assert form.screen().availableGeometry().height() > form.height()
    form.reject()


def test_the_manual_is_searched_and_its_links_are_followed(vale):
    vale.press("F1")
    manual = vale.window.help.manual
    vale.focus(manual)
    assert not QApplication.activeModalWidget()
    vale.type("ruler", manual.query)
    vale.press("Return")
    assert manual.file == "editing.md"
    assert manual.reader.verticalScrollBar().value() > 0
    assert manual.reader.extraSelections()
    manual.reader.anchorClicked.emit("generator.md")
    assert manual.file == "generator.md"
    vale.click("Back", manual)
    assert manual.file == "editing.md"
    manual.reader.anchorClicked.emit("development/rendering.md")
    manual.reader.anchorClicked.emit("../printing.md")
    assert manual.file == "printing.md"


def test_every_menu_path_in_the_manual_is_in_the_menus(vale):
    def leads_somewhere(menu, words):
        for action in menu.actions():
            title = action.text().replace("&", "").removesuffix("…")
            if action.menu() and words.startswith(f"{title} > "):
                return leads_somewhere(action.menu(), words.removeprefix(f"{title} > "))
            if title and words.startswith(title):
                return True
        return False

    paths = [
        (file.name, path)
        for file in MANUAL.glob("*.md")
        if file.name != "changelog.md"
        for path in re.findall(
            r"(?=\b((?:File|Edit|View|Map|Campaign|Players|Help) > .{,70}))",
            " ".join(re.sub(r"[*[]", "", file.read_text("utf-8")).split()),
        )
    ]
    assert len(paths) > 50
    lost = [at for at in paths if not leads_somewhere(vale.window.menuBar(), at[1])]
    assert not lost, "\n".join(map(str, lost))


def test_the_indexes_name_every_page():
    files = {file.name for file in MANUAL.glob("*.md")} - {pages.INDEX}
    assert {page.file for page in pages.contents()} == files
    index = pages.source(f"development/{pages.INDEX}")
    others = {file.name for file in MANUAL.glob("development/*.md")} - {pages.INDEX}
    assert {name for name in others if f"({name})" not in index} == set()


@pytest.mark.parametrize("page", [*sorted(MANUAL.rglob("*.md")), MANUAL.parent / "README.md"])
def test_every_link_in_the_manual_leads_somewhere(page):
    prose = re.sub(r"`[^`]*`|^    .*", "", page.read_text("utf-8"), flags=re.MULTILINE)
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(pages.anchor, headings), link


def test_the_layout_is_remembered(launch):
    gm = launch(SAMPLE)
    gm.press("Ctrl+Shift+K")
    gm.window.key.moveSplitter(250, 1)
    side = gm.window.dock.parentWidget().parentWidget()
    side.moveSplitter(700, 1)
    gm.settle()
    sizes = gm.window.dock.width(), gm.window.map.height()
    gm.window.close()
    again = launch(SAMPLE).window
    assert again.key.is_open()
    assert (again.dock.width(), again.map.height()) == pytest.approx(sizes, abs=12)
    assert sizes[0] > 500


def nameless(root):
    controls = QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractSlider
    wholes = QComboBox, QAbstractSpinBox, QLineEdit, QTableView
    for widget in root.findChildren(QWidget):
        wanted = isinstance(widget, (*controls, QAbstractScrollArea, QAbstractItemView))
        furniture = isinstance(widget, QScrollBar | QScrollArea | QHeaderView)
        if wanted and not furniture and widget.isVisible():
            inner = isinstance(widget.parent(), wholes) or widget.objectName().startswith("qt_")
            spoken = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            # Qt calls a combo box by its value where it has no name.
            if not inner and not (
                widget.accessibleName() if isinstance(widget, QComboBox) else spoken
            ):
                yield root.windowTitle(), type(widget.parent()).__name__, type(widget).__name__


FORMS = "new generate setup terrains party tables house_rules merge import_tables export recap"


def test_every_control_has_a_name_for_screen_readers(launch):
    gm = launch(SAMPLE)
    window, missing = gm.window, set()
    for mode in Mode:
        window.session.set_mode(mode)
        for tool in window.toolbox.tools[mode]:
            window.toolbox.pick(tool)
            missing.update(nameless(window))
    for command in ("key", "review", "manual"):
        gm.menu(command)
        missing.update(nameless(window))
    for command in (*FORMS.split(), "edit_games", "about", "shortcuts", "settings"):
        form = gm.form(command)
        missing.update(nameless(form))
        form.reject()
        gm.focus()
    assert not missing


def test_tables_in_the_drawer_take_turns(vale):
    vale.menu("key")
    vale.menu("review")
    assert vale.window.intake.review.isVisible()
    assert not vale.window.key.is_open()
    vale.menu("key")
    assert not vale.window.menus.actions["review"].isChecked()
