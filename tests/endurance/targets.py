"""What `fuzz.py` can fuzz: sound files for each reader, and what is done with a file that opens."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from hexdesk.base.bundled import SAMPLE_MAPS
from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import start_step
from hexdesk.formats.hexkey import key_use, merge_key
from hexdesk.formats.hexkey.writing import key_as_markdown
from hexdesk.formats.tables import add_tables, holds_tables, read_tables
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.engine import game_ids
from hexdesk.rules.roller import Roller
from hexdesk.rules.routes import plot
from hexdesk.rules.tables import TableRoller, table_problems
from hexdesk.rules.view import View
from hexdesk.storage.places import data_folder
from hexdesk.storage.reading import load_campaign, open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.main_window import MainWindow
from tests.formats import json_maps, writers
from tests.formats import test_hexkey_documents as keys
from tests.formats import test_map_fuzz as maps
from tests.formats import test_table_fuzz as tables
from tests.support import DATA, fingerprint, random_hex, random_step


class Target(NamedTuple):
    files: dict[str, bytes | str]  # sound ones by name, to be spoilt
    read: Callable  # takes a path, and may raise nothing but a Refusal
    use: Callable  # takes what was read, a Random and a scratch folder, and may raise nothing


@cache
def window():
    settings = data_folder("logs") / "settings.ini"
    made = MainWindow(QSettings(str(settings), QSettings.Format.IniFormat))
    made.showNormal()
    made.resize(1000, 600)
    return made


def draw(campaign):
    """The GM's window with the whole map and the journal, and what the players see."""
    window().session.replace(campaign, None, "Fuzzed")
    window().documents.close()  # thousands of recovery copies would only wear the disk
    window().dock.search_journal()
    window().map.fit()
    QApplication.processEvents()
    window().grab()
    window().projector.picture()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def draw_play_and_save(campaign, rng, folder):
    draw(campaign)
    for entry in campaign.journal.values():
        assert all(isinstance(roll.total, int) for roll in entry.rolls)
    if not campaign.now or not campaign.journal:
        place = random_hex(rng, campaign.world.grid)
        campaign.step(start_step(rng.choice(game_ids()), place, rng.getrandbits(32)))
    for _ in range(5):
        now = campaign.now
        now.game.reminders(now)
        View.of_party(now).description()
        with suppress(Refusal):
            now.game.route_summary(now, plot(now, random_hex(rng, now.grid)), "")
        with suppress(Refusal):
            campaign.step(random_step(rng, campaign))
    QApplication.processEvents()
    window().projector.picture()
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    fog.handout(campaign)
    save_and_load(campaign, folder)


def save_and_load(campaign, folder):
    save_campaign(campaign, folder / "again.hexdesk")
    assert fingerprint(load_campaign(folder / "again.hexdesk")) == fingerprint(campaign)


def opened(path):
    return open_file(path).campaign


def with_key(path):
    campaign = opened(DATA / "vale.txt")
    key_use(path, campaign.world)
    campaign.edit("merge", merge_key(campaign.world, path)[0])
    return campaign


def with_tables(path):
    campaign = opened(DATA / "vale.txt")
    holds_tables(path)
    campaign.edit("add", add_tables(campaign.world, read_tables(path).tables)[0])
    return campaign


def roll_and_save(campaign, rng, folder):
    roller, found = Roller(str(rng.random()), {}), campaign.world.tables
    for table in found.values():
        table_problems(table, found)
        TableRoller(found, lambda name, dice: roller.roll(name, dice).total).result(table)
    save_and_load(campaign, folder)


def dice_in(path):
    text = path.read_text("utf-8", "replace")
    return text, parse_dice(text)


def roll(read, rng, _folder):
    text, dice = read
    total = Roller(str(rng.random()), {}).roll("roll", text).total
    assert total in dice.outcomes()
    assert dice.total(dice.faces_from(str(total))) == total


def contents(*paths):
    return {path.name: path.read_bytes() for path in paths}


MAPS = {
    f"map.{suffix}": json.dumps(sound) if isinstance(sound, dict) else sound
    for suffix, (_, sound) in maps.SOUND.items()
} | {"map.wxx": writers.packed(maps.WXX)}
KEYS = contents(DATA / "vale.csv") | {
    "tables.md": keys.TABLES,
    "headings.md": keys.HEADINGS,
    "lines.txt": keys.LINES,
    "book.xlsx": keys.BOOK,
    "own.md": key_as_markdown(with_key(DATA / "vale.csv").world),
}
FOUNDRY = json_maps.roll_table("T", (1, 2, "<p>[[1d6]] wolves</p>"), (3, 4, "b"), formula="1d4")
TABLES = {"foundry.json": json.dumps(FOUNDRY)} | {
    f"{number}.{suffix}": text
    for number, text in enumerate(tables.TEXTS)
    for suffix in ("txt", "md" if text.startswith("#") else "csv")
}
DICE = {
    f"{number}.txt": text
    for number, text in enumerate(("2d6+1", "d66", "4d6kh3", "1d6x10-d4", "d%", "3d20 + 2d4 - 7"))
}
CAMPAIGNS = contents(*sorted(DATA.glob("*.hexdesk")), *sorted(SAMPLE_MAPS.glob("*.hexdesk")))
TARGETS = {
    "campaign": Target(CAMPAIGNS, opened, draw_play_and_save),
    "map": Target(MAPS | contents(DATA / "vale.txt") | KEYS, opened, draw_play_and_save),
    "key": Target(KEYS, with_key, draw_play_and_save),
    "table": Target(TABLES, with_tables, roll_and_save),
    "dice": Target(DICE, dice_in, roll),
}
