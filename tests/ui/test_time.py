"""The month view, the calendar's editor, events and stays in the real window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.maps import add_map, remove_map
from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.events import DatedEvent, SiteEffect
from hexdesk.rules.calendar.model import Calendar
from hexdesk.ui.time import editor as editor_module
from hexdesk.world.maps import MapEntry
from hexdesk.world.things import Site
from tests.support import DATA, HOME, add, even_world, fingerprint
from tests.ui.hands import LEFT

CALENDARS = DATA / "calendars"


@pytest.fixture
def gm(start):
    return start(game="Brighter Worlds", ask=False)


def opened(gm, caption, within):
    gm.click(caption, within)
    gm.focus(form := QApplication.activeModalWidget())
    return form


def editor_of(gm):
    return opened(gm, "Edit the calendar", gm.form("calendar"))


def close_all(gm):
    while form := QApplication.activeModalWidget():
        form.reject()
    gm.focus()


def test_nothing_of_it_shows_until_the_gm_asks(vale, start):
    vale.press("Ctrl+2")
    assert vale.dock.start.isVisible()
    assert not vale.dock.start.day.isVisible()
    assert not start(ask=False).dock.date.isVisible()


def test_an_event_is_set_in_the_month_and_stops_a_stay(gm):
    before, month = fingerprint(gm.campaign), gm.form("calendar")
    QTest.mouseClick(month.grid, LEFT, pos=month.grid.cell(5).center().toPoint())
    gm.press("Down", "Return")
    gm.focus(form := QApplication.activeModalWidget())
    gm.confirm(form)
    assert form.complaint.text() == "Say what happens."
    gm.type("<b>Fire</b>", form.text)
    gm.choose(form.effect.action, "Changes")
    site_id, site = next(iter(gm.world.sites.items()))
    gm.type(site.name, form.effect.search)
    gm.type("Ashes", form.effect.changes["name"])
    assert form.outlook.text() == "Due in 11 days, on day 12."
    gm.confirm(form)
    gm.focus(month)
    assert month.events.item(0).text() == "<b>Fire</b>\nSecret"

    month.grid.setFocus()
    gm.press("PgDown")
    stay = opened(gm, "Stay until then", month)
    assert (stay.days.get(), stay.stopped.text()) == (41, "It will stop on day 12: <b>Fire</b>")
    gm.confirm(stay)
    assert gm.result().startswith("Due on day 12: <b>Fire</b>")
    assert (gm.journey.day, gm.world.sites[site_id].name) == (12, "Ashes")
    gm.follow(gm.dock.result, "Stay on for 30 days")
    assert gm.journey.day == 42
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert fingerprint(gm.campaign) == before


def test_an_event_for_today_closes_the_month_and_is_told_in_the_dock(gm):
    form = opened(gm, "Add", gm.form("calendar"))
    gm.type("Bells", form.text)
    form.notes.setPlainText("The **reeve** rings")
    gm.click("Tell the players", form)
    gm.confirm(form)
    assert QApplication.activeModalWidget() is None
    due = gm.dock.waiting.toPlainText().strip()
    assert due == "Due on day 1, and told to the players.\nBells\nThe reeve rings"


def test_an_event_is_changed_deleted_and_brought_back_from_the_list_of_all(gm):
    set_event(gm.campaign, DatedEvent(day=70, text="Fair", repeat="weekly", notes="Pies"))
    month = gm.form("calendar")
    month.tabs.setCurrentIndex(1)
    month.events.setCurrentRow(0)
    assert month.title.text() == "Days 61 to 90"
    form = opened(gm, "Edit…", month)
    gm.type("71", form.day.number)
    gm.confirm(form)
    changed = DatedEvent(day=71, text="Fair", repeat="weekly", notes="Pies")
    assert dict(gm.campaign.events) == {1: changed}
    gm.focus(month)
    month.events.setCurrentRow(0)
    gm.click("Delete", month)
    assert not gm.campaign.events
    gm.press("Ctrl+Z")
    assert (dict(gm.campaign.events), month.events.count()) == ({1: changed}, 1)


def test_an_event_stops_a_plotted_route(start):
    gm = start(ask=False)
    gm.campaign.edit("calm", [gm.campaign.set_house_rules("hexy", {"encounters": {"chance": 0}})])
    set_event(gm.campaign, DatedEvent(day=2, text="Eclipse"))
    gm.press("Space", "N", "N")
    gm.click_hex("0503")
    gm.press("T")
    assert not gm.window.driver.travelling
    assert (gm.journey.day, gm.number(gm.journey.hex)) == (2, "0105")
    assert gm.result().startswith("Due on day 2: Eclipse")


def test_a_future_event_changes_no_pixel_and_shows_on_its_day(gm):
    gm.menu("players")
    gm.focus()
    plain = gm.projected()
    set_event(gm.campaign, DatedEvent(day=2, text="x", player_text="Bells"))
    assert gm.projected() == plain
    set_event(gm.campaign, DatedEvent(day=1, text="Secret"))
    assert gm.projected() == plain
    set_event(gm.campaign, DatedEvent(day=1, text="x", player_text="Bells"))
    assert gm.projected() != plain


def test_naming_today_shows_in_the_dock_the_journal_and_the_strip(gm):
    editor = editor_of(gm)
    gm.choose(editor.date.month, "Frost")
    gm.type("1492", editor.date.year)
    gm.type("31", editor.date.day)
    assert editor.summary.text() == "Frost has no day 31 in the year 1492."
    gm.confirm(editor)
    assert editor.isVisible()
    gm.type("3", editor.date.day)
    gm.choose(editor.weekday, "Friday")
    gm.type("DR", editor.era)
    gm.confirm(editor)
    close_all(gm)
    date = "Friday 3 Frost 1492 DR"
    assert gm.dock.date.text().startswith(f"{date} · Winter")
    gm.dock.tabs.setCurrentWidget(gm.dock.journal)
    assert gm.dock.journal.prose.toPlainText().startswith(f"{date} day 1")
    assert gm.window.projector.view.caption.startswith(date)
    gm.press("Ctrl+Z")
    assert (gm.campaign.calendar, gm.dock.date.isVisible()) == (Calendar(), False)


def test_reshaping_the_year_leaves_today_as_it_was(gm):
    gm.window.intake.take([CALENDARS / "simple.json"])
    editor = editor_of(gm)
    editor.tabs.setCurrentWidget(editor.months)
    gm.click("Add a month", editor)
    gm.type("Ember")
    for at in range(5, 0, -1):
        gm.click("Move up", editor.months.rows[at])
    gm.type("33", editor.months.rows[0].fields["days"])
    gm.confirm(editor)
    calendar, dates = gm.campaign.calendar, gm.campaign.dates
    assert [month.name for month in calendar.months[:2]] == ["Ember", "Sowing"]
    assert (dates.words(1), dates.season(11)) == ("Hare 10 Réaping 411 VR", "autumn")
    assert calendar.months[calendar.leaps[0].month].name == "Kingsday"
    assert sky.phase(dates, calendar.moons[0], 2) == sky.FULL


@pytest.mark.parametrize("name", ["simple", "fantasy"])
def test_the_editor_shows_an_imported_calendar_as_it_is(gm, name):
    gm.window.intake.take([CALENDARS / f"{name}.json"])
    editor, before = editor_of(gm), gm.campaign.calendar
    gm.type("X", editor.era)
    gm.confirm(editor)
    assert gm.campaign.calendar == before.but(era="X")


@pytest.mark.parametrize(("answer", "day"), [("Keep their dates", 5), ("Keep them", 6), ("", 6)])
def test_the_gm_is_asked_what_a_new_date_does_to_events(gm, monkeypatch, answer, day):
    def choose(parent, question, advice, *ways):
        return next(way for way in ways if way.startswith(answer)) if answer else ""

    monkeypatch.setattr(editor_module, "choose", choose)
    gm.window.intake.take([CALENDARS / "simple.json"])
    editor = editor_of(gm)
    gm.type("11", editor.date.day)
    assert editor.weekday.currentText() == "Crow"
    gm.confirm(editor)
    assert (gm.campaign.events[1].day, gm.campaign.calendar.start.day) == (
        day,
        11 if answer else 10,
    )


def test_our_worlds_calendar(gm):
    editor = editor_of(gm)
    gm.click("Our world", editor)
    gm.type("2024", editor.date.year)
    gm.confirm(editor)
    dates = gm.campaign.dates
    assert (dates.words(1), dates.season(1)) == ("Wednesday 20 March 2024", "spring")
    assert (
        dates.words(sky.next_phase(dates, dates.calendar.moons[0], sky.FULL, 1))
        == "Monday 25 March 2024"
    )


def test_a_calendar_is_imported_in_one_undo_step_and_a_bad_one_changes_nothing(gm, tmp_path):
    before, bad = fingerprint(gm.campaign), tmp_path / "cut.json"
    bad.write_bytes((CALENDARS / "fantasy.json").read_bytes()[:400])
    gm.window.intake.take([bad])
    assert "cut short" in gm.dismiss_problem()
    assert fingerprint(gm.campaign) == before
    gm.expect(CALENDARS / "fantasy.json")
    gm.menu("import_calendar")
    assert "with 6 events. Today is Spring 5 Salting 1" in gm.window.banner.message.text()
    assert "Longest day" in gm.window.banner.details.get()
    gm.focus()
    gm.press("Ctrl+Z")
    assert fingerprint(gm.campaign) == before


def test_the_next_journey_starts_on_the_same_day_unless_told(gm):
    gm.confirm(gm.form("stay"))
    for typed, day in ((None, 8), ("30", 30)):
        gm.menu("end_journey")
        if typed:
            gm.type(typed, gm.dock.start.day.number)
        gm.click("Place the party")
        assert gm.journey.day == day


def test_deleting_what_an_event_acts_on_says_so(gm):
    campaign, other, banner = gm.campaign, even_world(), gm.window.banner
    add(other.sites, Site(name="Gate", hex=HOME))
    campaign.edit("map", add_map(campaign, other, MapEntry(name="Below")))
    here, there = next(iter(gm.world.sites)), next(iter(other.sites))
    for text, map_id, site in (("Fire", 1, here), ("Flood", 2, there)):
        effect = SiteEffect(action="remove", map=map_id, site=site)
        set_event(campaign, DatedEvent(day=9, text=text, site=effect))
    campaign.edit("delete", [gm.world.sites.remove(here)])
    assert banner.message.text().startswith("“Fire” will still come due")
    campaign.edit("delete", remove_map(campaign, 2))
    assert banner.message.text().startswith("“Flood” will still come due")


def test_a_tables_version_for_a_season_follows_its_name(vale):
    editor = (form := vale.form("tables")).editor
    vale.click("New", form)
    vale.type("Marsh")
    vale.choose(editor.season, "Winter")
    assert editor.name.get() == "Marsh (winter)"
    vale.choose(editor.list, "Marsh")
    vale.type("Fen", editor.name)
    vale.confirm(form)
    assert sorted(vale.campaign.tables) == ["fen", "fen (winter)"]


def test_a_stay_can_last_until_the_next_season(gm):
    gm.expect(CALENDARS / "fantasy.json")
    gm.menu("import_calendar")
    span = gm.campaign.dates.season_span(gm.campaign.play.today.day)
    form = gm.form("stay")
    gm.click(f"Until {span.following.name}", form)
    assert gm.campaign.play.today.day + form.days.get() == span.after
    assert form.until.text().endswith(f"in {span.following.name}")
    form.reject()
