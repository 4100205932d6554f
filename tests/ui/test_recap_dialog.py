from PySide6.QtGui import QGuiApplication

from hexdesk.export.recap import recap_of
from hexdesk.storage.reading import load_campaign
from tests.support import HOME, N, away, hexy

WEEK = 7 * 24 * 3600


def test_the_window_begins_an_evening_after_a_break_and_one_undo_takes_it_back(launch):
    gm = launch(hexy().campaign)
    gm.campaign.play.party = gm.campaign.play.party.but(compass=True)
    driver = gm.window.driver
    for clock in (0, 60, WEEK):
        driver.session.campaign.clock = lambda clock=clock: clock
        driver.move(N)
    assert recap_of(gm.campaign).legs == [(away(N, N), away(N, N, N))]
    driver.dismiss(len(gm.campaign.journal) - 1)
    assert recap_of(gm.campaign).legs == [(away(N, N), away(N, N, N))]
    gm.menu("undo")
    assert recap_of(gm.campaign).legs == [(HOME, away(N)), (away(N), away(N, N))]


def test_the_gm_adds_words_copies_saves_and_begins_again(launch, tmp_path):
    trip = hexy()
    trip.site("Old well", away(N))
    trip("go N navigation=6")
    gm, clipboard = launch(trip.campaign), QGuiApplication.clipboard()
    dialog = gm.form("recap")
    gm.type("Well played", dialog.words)
    gm.click("Copy text", dialog)
    assert clipboard.text().startswith("The journey so far\n\nWell played\n")
    assert "Old well" in clipboard.text()
    gm.click("Copy picture", dialog)
    assert not clipboard.image().isNull()
    clipboard.clear()
    for caption, name in (("Save PDF…", "recap.pdf"), ("Save web page…", "recap.html")):
        gm.expect(tmp_path / name)
        gm.click(caption, dialog)
    assert (tmp_path / "recap.pdf").read_bytes().startswith(b"%PDF")
    assert "Well played" in (tmp_path / "recap.html").read_text("utf-8")

    gm.click("Begin a new evening", dialog)
    assert dialog.recap.finds == []
    gm.click("Go back to the last evening", dialog)
    assert [find.title for find in dialog.recap.finds] == ["Old well"]
    assert trip.play.evening is None
    dialog.reject()
    dialog = gm.form("recap")
    assert dialog.recap.words == "Well played"
    dialog.reject()
    dialog = gm.form("export")
    gm.choose(dialog.kinds, "Recap")
    gm.choose(dialog.choices.fields["format"], "Plain text")
    gm.expect(tmp_path / "recap.txt")
    gm.confirm(dialog)
    assert "Well played" in (tmp_path / "recap.txt").read_text("utf-8")


def test_the_gms_words_are_saved_and_last_until_the_next_evening(launch, tmp_path):
    gm = launch(hexy().campaign)
    gm.campaign.clock = lambda: 0
    gm.window.driver.move(N)
    dialog = gm.form("recap")
    gm.type("Well played", dialog.words)
    dialog.reject()
    gm.window.driver.move(N)
    assert gm.window.documents.save_to(path := tmp_path / "vale.hexdesk")
    assert load_campaign(path).play.recap_words == "Well played"
    gm.campaign.clock = lambda: WEEK
    gm.window.driver.move(N)
    assert gm.campaign.play.recap_words == ""
