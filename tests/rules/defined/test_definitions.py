"""Definitions other than the shipped ones: their mistakes, their files, and playing them."""

import json
import random
import re
from contextlib import suppress
from copy import deepcopy

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.definitions import put_definition, remove_definition
from hexdesk.formats.definitions import read_definition, write_definition
from hexdesk.rules.defined.mistakes import checked, examine
from hexdesk.rules.defined.text import as_data, as_text, parse_text
from hexdesk.rules.defined.trial import try_a_week
from hexdesk.rules.engine import game_named, shipped_ids
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import faces_by_name
from hexdesk.rules.routes import plot
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from tests.conftest import ROOT
from tests.random_games import random_definition
from tests.support import (
    Trip,
    even_world,
    fingerprint,
    random_campaign,
    random_hex,
    random_step,
)

MANUAL = (ROOT / "docs" / "definitions.md").read_text("utf-8")
FENS_TEXT = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
FENS = parse_text(FENS_TEXT)


def fens(**changes):
    return {**deepcopy(FENS), **changes}


def playing(data, look="plains"):
    trip = Trip("free", even_world(look))
    trip.campaign.edit("game", [put_definition(trip.campaign, checked(data))])
    trip("start 1616 fens")
    return trip


def check(when, *effects, **fields):
    return {"name": when, "when": when, "then": list(effects), **fields}


def rolling(name, *others):
    rolls = [{"do": "roll", "table": other} for other in others]
    return {"name": name, "die": "omen", "rows": [{"low": 1, "high": 6, "then": rolls}]}


def test_the_manuals_example_plays():
    trip = playing(FENS, "swamp")
    moved = trip.step(Step(verb="go", direction=1), mire=[2], hours=[3])
    assert (moved["time"], "The ground gives way." in moved["aloud"]) == (11, True)
    assert trip("stay 6")["text"][-1] == "Dread: they will not go on in the dark."


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("id",), "The Fens", "digits and hyphens"),
        (("clock", "periods"), [{"name": "day", "hours": 23}], "add up to 23 hours"),
        (("clock", "push"), True, "no hours of travel"),
        (("cost", "classes", 0, "hours"), "long", "should be a number"),
        (("cost", "classes", 1, "numbers"), {}, "lacks “Mire”"),
        (("cost", "classes", 1, "fastest"), "trot", "no pace “trot”"),
        (("checks", 0, "when"), "teatime", "a hex is entered"),
        (("checks", 0, "test", "dice"), "d", "is not dice"),
        (("checks", 0, "test", "number"), "Mirre", "try “Mire”"),
        (("checks", 0, "test", "plus"), "d4", "and not dice"),
        (("checks", 0, "only", 0, "none_of"), ["rood"], "try “road”"),
        (("checks", 0, "only", 0, "the"), "paths", "try “path”"),
        (("checks", 0, "then", 0, "do"), "eval", "should be one of"),
        (("checks", 0, "then", 0, "hours"), "__import__('os')", "no number called"),
        (("checks", 0, "then", 1, "halts"), "perhaps", "true or false"),
        (("checks", 0, "then", 1, "colour"), "red", "no such field"),
        (("stocks", 0, "without", 0, "what"), "Fear", "no stock or track"),
        (("tracks", 0, "start"), 7, "from 0 to 6"),
        (("tracks", 0, "name"), "lamp OIL", "already in use"),
        (("actions", 0, "word"), "stay", "already in use"),
    ],
)
def test_a_mistake_comes_with_the_path_of_its_field(path, value, cause):
    data = inner = fens()
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    mistake = examine(data)[1][0]
    assert (mistake.path, cause in mistake.cause) == (path, True)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([rolling("A", "B"), rolling("B", "a")], r"tables “\w” › rows 1 .*for ever: \w → \w → \w"),
        ([rolling(f"T{n}", *[f"T{n + 1}"] * (n < 150)) for n in range(151)], "nest more than 20"),
        ([rolling(f"T{n}", *[f"T{n + 1}"] * 9 * (n < 15)) for n in range(16)], "over 100 effects"),
    ],
)
def test_an_endless_definition_is_refused(tables, cause):
    with pytest.raises(Refusal, match=cause):
        checked(fens(tables=tables))


def test_hours_that_cost_more_hours_wait_for_the_next_step():
    trip = playing(fens(checks=[check("a period ends", {"do": "spend", "hours": 30})]))
    assert trip(*["go n"] * 4)["day"] == 2
    assert trip.journey.owed == 60


def test_a_step_that_would_bring_too_much_is_refused():
    dread = [{"do": "add", "what": "Dread"}] * 30
    endless = {"classes": [{"name": "far", "hours": 9999}]}
    trip = playing(fens(cost=endless, checks=[check("a period ends", *dread)]))
    with pytest.raises(Refusal, match="5,000 checks and effects"):
        trip("go n")
    assert (trip.journey.day, trip.play.party.tracks) == (1, {})


def test_a_choice_waits_and_an_effect_that_is_put_off_comes():
    later = {"do": "later", "after": 2, "unit": "days", "then": [{"do": "add", "what": "Dread"}]}
    answers = [{"label": "Yes", "then": [{"do": "take", "what": "Lamp oil"}]}, {"label": "No"}]
    choice = {"do": "choice", "text": "Pay the toll?", "answers": answers}
    trip = playing(fens(checks=[check("the course changes", choice, later)]))
    assert trip("go n", "go n")["waiting"] == ["Pay the toll?"]
    with pytest.raises(Refusal, match="1 Yes, 2 No"):
        trip("choose 3")
    assert (trip("choose 1")["stocks"], trip.last["waiting"]) == ({"Lamp oil": 11}, [])
    assert [trip("camp", "go n")["tracks"]["Dread"] for _ in range(2)] == [0, 1]


def test_no_view_is_shown_before_weather_that_may_hide_it():
    weather = [{"word": "clear"}, {"word": "mist", "sight": 1}]
    checks = [check("a day starts", {"do": "weather", "by": 1})]
    trip = playing(fens(weather=weather, checks=checks), "hills")
    assert [len(at["visible"]) for at in (trip.last, trip("go n"))] == [1, 7]
    assert len(trip.overrule("Weather", 0)["visible"]) == 19


@pytest.mark.parametrize("game", [*shipped_ids(), *range(8)])
def test_a_definition_comes_back_from_its_file_as_it_went(game, tmp_path):
    definition = random_definition(game) if game in range(8) else game_named(game).definition
    definition = definition.but(blurb="no", credit="~", title="*Ærø: #1 “x” 😀")
    write_definition(definition, tmp_path / "game.yaml")
    assert read_definition(tmp_path / "game.yaml") == (definition, [])
    (tmp_path / "game.json").write_text(json.dumps(as_data(definition), indent="\t"))
    assert read_definition(tmp_path / "game.json")[0] == definition


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hex,terrain\n0101,forest", "not a game definition"),
        (FENS_TEXT + "title: Again\n", "“title” is given twice"),
        (FENS_TEXT.replace("  periods", "\tperiods"), "line 4 cannot be read: indent with spaces"),
        ("id: &a [x]\ntitle: *a", "line 2: put words that begin with"),
        ("id: " + "[" * 30 + "]" * 30, "nest over 20 deep"),
        (FENS_TEXT.replace("d6", "6d"), "checks “Mire” › test › dice: '6d' is not dice"),
        (FENS_TEXT + "#" * 600_000, "the limit is 512 KB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_the_cause(text, cause, tmp_path):
    (tmp_path / "game.yaml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match=f"game.yaml: .*{cause}"):
        read_definition(tmp_path / "game.yaml")


def test_a_definition_may_be_pasted_from_a_forum(tmp_path):
    pasted = f"```yaml\n{FENS_TEXT}```\n".replace(" ", "\N{NO-BREAK SPACE}")
    (tmp_path / "game.txt").write_text(pasted, "utf-16", newline="\r\n")
    assert read_definition(tmp_path / "game.txt")[0] == checked(FENS)


def test_a_game_in_play_can_be_changed_but_not_removed():
    trip = playing(fens(checks=[check("they travel", test={"die": "wits", "save": True})]))
    campaign, bare = trip.campaign, {key: FENS[key] for key in ("id", "title", "cost")}
    trip("go n")
    campaign.edit("game", [put_definition(campaign, checked(bare))])
    assert trip("save roll", "go n")["time"] == 8
    with pytest.raises(Refusal, match="must first end its journey"):
        remove_definition(campaign, "fens")
    with pytest.raises(Refusal, match="no definition can replace"):
        put_definition(campaign, checked(fens(id="hexy")))


@pytest.mark.parametrize("seed", range(3, 15))
def test_any_definition_can_be_undone_replayed_plotted_and_reopened(seed, tmp_path):
    rng = random.Random(seed)
    campaign = random_campaign(rng, f"random-{seed}")
    first, played = fingerprint(campaign), 0
    for _ in range(25):
        with suppress(Refusal):
            now, step = campaign.now, random_step(rng, campaign)
            entry = campaign.step(step.but(numbers=(2,)) if step.verb == "stay" else step)
            after, played = (campaign.play.journey, campaign.play.party), played + 1
            campaign.amend(
                len(campaign.journal) - 1, entry.step, faces_by_name(entry.rolls), ask=True
            )
            assert campaign.journal[len(campaign.journal) - 1] == entry
            assert (campaign.play.journey, campaign.play.party) == after
            assert step.verb == "set" or campaign.now.moment >= now.moment
    now, last = campaign.now, fingerprint(campaign)
    with suppress(Refusal):
        assert now.game.route_summary(now, plot(now, random_hex(rng, now.grid)), "")
    assert try_a_week(campaign, now.game.definition, 1, weeks=1).lines()
    save_campaign(campaign, tmp_path / "a.hexdesk")
    assert fingerprint(load_campaign(tmp_path / "a.hexdesk")) == last
    for _ in range(played):
        campaign.undo()
    assert (played > 8, fingerprint(campaign)) == (True, first)


def test_a_week_is_tried_without_changing_anything():
    campaign = Campaign(even_world(size=99))
    before, data = fingerprint(campaign), as_data(game_named("old-school").definition)
    trial = try_a_week(campaign, checked(data), 1, weeks=30)
    assert (trial.miles_a_day, trial.hungry_weeks) == (pytest.approx(24, abs=0.3), 0)
    assert trial.lost_days == pytest.approx(1 / 6, abs=0.07)
    assert trial.encounters == pytest.approx(7 / 6, abs=0.5)
    assert (fingerprint(campaign), campaign.modified) == (before, False)
    hungry = try_a_week(campaign, checked(FENS), 1, weeks=2)
    assert hungry.lines()[::3] == ["24 miles a day.", "They go short of supplies in 100% of weeks."]
    assert try_a_week(campaign, game_named("free").definition, 1).miles_a_day is None


def test_the_manual_has_every_field():
    schema = type(checked(FENS)).model_json_schema()
    fields = {name for part in (schema, *schema["$defs"].values()) for name in part["properties"]}
    assert [name for name in sorted(fields) if not re.search(f"[`{{ ]{name}[`:]", MANUAL)] == []
    assert as_text(checked(FENS)).startswith("id: fens\ntitle: The Fens\n")
