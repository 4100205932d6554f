"""What `fuzz.py` can fuzz: sound files for each reader, and what is done with a file that opens."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from hexdesk.base.bundled import RESOURCES, SAMPLE_MAPS
from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.calendar import adopt_calendar
from hexdesk.campaign.campaign import start_step
from hexdesk.campaign.definitions import put_definition
from hexdesk.campaign.stocking.reroll import reroll_in
from hexdesk.campaign.stocking.stock import StockOptions, stock
from hexdesk.formats.calendars import read_calendar
from hexdesk.formats.definitions import read_definition, write_definition
from hexdesk.formats.hexkey import key_use, merge_key
from hexdesk.formats.hexkey.writing import key_as_markdown
from hexdesk.formats.tables import add_tables, holds_tables, read_tables
from hexdesk.formats.tables.editing import read_typed, rows_to_text
from hexdesk.rules.defined.trial import try_a_week
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.engine import game_ids
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import Roller
from hexdesk.rules.routes import plot
from hexdesk.rules.tables import TableRoller, table_problems
from hexdesk.rules.view import View
from hexdesk.storage.places import data_folder
from hexdesk.storage.reading import load_campaign, open_file
from hexdesk.storage.recovery.folder import read_about, recover
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.main_window import MainWindow
from hexdesk.world.tables import RandomTable
from tests.endurance import drawn_targets as drawn
from tests.endurance import text_targets as texts
from tests.formats import json_maps, writers
from tests.formats import test_hexkey_documents as keys
from tests.formats import test_map_fuzz as maps
from tests.formats import test_table_fuzz as tables
from tests.formats.azgaar_worlds import Island
from tests.formats.test_perilous_shores import shore
from tests.long_campaigns import RandomGM
from tests.support import DATA, fingerprint, random_hex, random_step


class Target(NamedTuple):
    files: Callable  # gives sound ones by name, to be spoilt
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


def export_and_play(campaign, rng, folder):
    drawn.export_again(campaign, folder)
    draw_play_and_save(campaign, rng, folder)


def visit_everything(campaign, rng, folder):
    """Each map is drawn and each party plays, though a part that was read late may be refused."""
    with suppress(Refusal):
        draw_play_and_save(campaign, rng, folder)
        for map_id in campaign.maps:
            campaign.focus(map_id)
            QApplication.processEvents()
            window().map.grab()
        for party_id in list(campaign.parties):
            campaign.focus(party_id=party_id)
            for _ in range(3 if campaign.now else 0):
                with suppress(Refusal):
                    campaign.step(random_step(rng, campaign))
        window().projector.picture()
    save_and_load(campaign, folder)


@cache
def full_campaign():
    """The bytes of one with every kind of map, two parties, movers, events and a prepared map."""
    gm = RandomGM(Random(3))
    deeds = gm.start, gm.add_mover, gm.add_event, gm.sell_map, gm.add_detail, gm.add_plan
    for deed in (*deeds, gm.add_land, gm.regroup, gm.step, gm.change_map, gm.step, gm.new_evening):
        with suppress(Refusal):
            gm.campaign.focus(party_id=gm.campaign.party_id)
            deed()
    made = gm.campaign
    made.edit("add", [made.articles.put(1, texts.Article(name="Odo", notes="At [[0101]]."))])
    assert len(made.maps) == 4 and len(made.parties) == 2 and made.movers and made.prepared_maps
    with tempfile.TemporaryDirectory() as scratch:
        save_campaign(made, file := Path(scratch, "full.hexdesk"))
        return file.read_bytes()


def save_and_load(campaign, folder):
    save_campaign(campaign, folder / "again.hexdesk")
    assert fingerprint(load_campaign(folder / "again.hexdesk")) == fingerprint(campaign)


def opened(path):
    return open_file(path).campaign


def vale():
    return opened(DATA / "vale.txt")


def with_key(path):
    campaign = vale()
    key_use(path, campaign.world)
    campaign.edit("merge", merge_key(campaign.world, path)[0])
    return campaign


def with_tables(path):
    campaign = vale()
    holds_tables(path)
    campaign.edit("add", add_tables(campaign.world, read_tables(path).tables)[0])
    return campaign


def roll_and_save(campaign, rng, folder):
    roller, found = Roller(str(rng.random()), {}), campaign.world.tables
    for table in found.values():
        table_problems(table, found)
        TableRoller(found, lambda name, dice: roller.roll(name, dice).total).result(table)
    save_and_load(campaign, folder)


def typed_in(path):
    """As the table editor reads it, and again as the editor shows it."""
    campaign, typed = vale(), read_typed(texts.text_in(path), TYPED, (), {}, fixed=False)
    read_typed(rows_to_text(typed.table.rows), typed.table, (), {}, fixed=True)
    campaign.edit("add", add_tables(campaign.world, [typed.table, *typed.others])[0])
    return campaign


def stocked(path):
    campaign = with_tables(path)
    draft = stock(campaign, campaign.map_id, StockOptions(seed=1, density=1))
    campaign.edit("stock", draft.edits(campaign.world, campaign))
    return campaign


def reroll_and_save(campaign, rng, folder):
    for key in list(campaign.stocked):
        with suppress(Refusal):
            reroll_in(campaign, key, "", rng.getrandbits(32))
    save_and_load(campaign, folder)


def with_calendar(path):
    campaign, found = vale(), read_calendar(path)
    campaign.edit("calendar", adopt_calendar(campaign, found.calendar, found.events))
    return campaign


def stay_and_save(campaign, rng, folder):
    campaign.step(start_step("hexy", random_hex(rng, campaign.world.grid), 1))
    with suppress(Refusal):
        campaign.step(Step(verb="stay", numbers=(40,)))
    draw_play_and_save(campaign, rng, folder)


def play_the_game(definition, rng, folder):
    write_definition(definition, folder / "again.yaml")
    assert read_definition(folder / "again.yaml")[0] == definition
    campaign = vale()
    with suppress(Refusal):
        campaign.edit("game", [put_definition(campaign, definition)])
        try_a_week(campaign, definition, campaign.map_id, weeks=2)
        campaign.step(start_step(definition.id, random_hex(rng, campaign.world.grid), 1))
    draw_play_and_save(campaign, rng, folder)


def show_notes(text, _rng, folder):
    texts.show_and_link(text, campaign := vale())
    save_and_load(campaign, folder)


def draw_in_style(style, _rng, folder):
    campaign = vale()
    campaign.world.settings = campaign.world.settings.but(style=style)
    draw(campaign)
    save_and_load(campaign, folder)


def save(campaign, _rng, folder):
    save_and_load(campaign, folder)


def recovered(path):
    folder = shutil.copytree(DATA / "recovery-2", path.with_name("recovery"), dirs_exist_ok=True)
    shutil.copy(path, folder / "work.log")
    read_about(folder)
    return recover(folder)


def full():
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "full.hexdesk")).write_bytes(full_campaign())
        return load_campaign(file)


@cache
def own_vault():
    return texts.vault_notes(full())


def vault_target(notes, campaign):
    def read(path):
        return texts.read_and_write(campaign(), texts.vault_with(notes(), path))

    def files():
        names = sorted(at for at in notes() if at.endswith((".md", ".json")))
        by_folder = {at.rpartition("/")[0] or at: at for at in names}  # one note of each sort
        return {texts.flat_name(at): notes()[at] for at in by_folder.values()}

    return Target(files, read, save)


def generated_worlds():
    island, channel = Island(16, 10, villages=2), ["q1_r2:q2_r2", "q1_r2:q2_r1", "q1_r1:q2_r1"]
    return (
        {f"{version}.map": island.saved(version) for version in ("1.154.0", "1.99", "1.4")}
        | {f"{kind}.json": island.exported(kind) for kind in ("Full", "PackCells", "GridCells")}
        | {
            f"{layout}.json": shore(
                layout,
                roads={"a": ["q0_r0", "q1_r1", "q2_r1"]},
                rivers={"b": {"parent": None, "channel": channel}},
                features=[{"name": "Crow Downs", "hexes": ["q3_r0", "q3_r1"]}],
            )
            for layout in ("even-q", "odd-r")
        }
    )


def games():
    """JSON is YAML too, and is spoilt field by field."""
    files = contents(*sorted(RESOURCES.glob("games/*.yaml")))
    return files | {f"{name}.json": json.dumps(yaml.safe_load(files[name])) for name in files}


def journeys():
    """With the lines that no journey has."""
    more = (
        "event 3 Fair\nquest Find Odo\nquest done 1\npin 0105 Camp\nroll 2d6\nstay 3\nnote Hi\n"
        "split Scouts\nparty Scouts\nput 0203\nadjust food -2\nlinger 2\nby horse\nundo\n"
        "strip day weather\nunpin 0105\nopen 1\nenter Vale\nmover 1 stop\njoin Scouts\n"
    )
    return {
        path.name: "\n".join([*re.sub(" *#.*", "", path.read_text("utf-8")).split("\n")[:12], more])
        for path in sorted(DATA.glob("*.journey"))
    }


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
TYPED = RandomTable(name="Typed")
DICE = {
    f"{number}.txt": text
    for number, text in enumerate(("2d6+1", "d66", "4d6kh3", "1d6x10-d4", "d%", "3d20 + 2d4 - 7"))
}
CAMPAIGNS = contents(*sorted(DATA.glob("*.hexdesk")), *sorted(SAMPLE_MAPS.glob("*.hexdesk")))
TARGETS = {
    "campaign": Target(lambda: CAMPAIGNS, opened, draw_play_and_save),
    "map": Target(lambda: MAPS | contents(DATA / "vale.txt") | KEYS, opened, draw_play_and_save),
    "key": Target(lambda: KEYS, with_key, draw_play_and_save),
    "table": Target(lambda: TABLES, with_tables, roll_and_save),
    "typed": Target(lambda: TABLES, typed_in, roll_and_save),
    "stocking": Target(lambda: texts.STOCKING, stocked, reroll_and_save),
    "dice": Target(lambda: DICE, dice_in, roll),
    "format-3": Target(lambda: {"full.hexdesk": full_campaign()}, opened, visit_everything),
    "drawn": Target(drawn.drawn_campaign, opened, export_and_play),
    "own-tiled": Target(drawn.own_tiled_maps, drawn.beside_its_tiles, export_and_play),
    "tile-set": Target(lambda: drawn.LINKED, drawn.in_a_map, save),
    "world": Target(generated_worlds, opened, draw_play_and_save),
    "calendar": Target(
        lambda: contents(*sorted(DATA.glob("calendars/*"))), with_calendar, stay_and_save
    ),
    "game": Target(
        games,
        lambda path: read_definition(path)[0],
        play_the_game,
    ),
    "vault": vault_target(own_vault, full),
    "notes": vault_target(lambda: texts.OTHERS_NOTES, vale),
    "markdown": Target(lambda: texts.NOTES, texts.text_in, show_notes),
    "style": Target(lambda: texts.STYLES, texts.style_in, draw_in_style),
    "steps": Target(journeys, lambda path: texts.play_steps(vale(), path), save),
    "recovery": Target(lambda: contents(DATA / "recovery-2/work.log"), recovered, save),
    "phone": Target(lambda: texts.MESSAGES, texts.send_to_server, lambda *_: None),
}
