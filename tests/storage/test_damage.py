"""Whatever is in a file, it opens and plays, or is refused in one line."""

import json
import random
import zipfile
from contextlib import suppress

import pytest

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign import fog
from hexdesk.rules.routes import plot
from hexdesk.rules.view import View
from hexdesk.storage import reading
from hexdesk.storage.reading import load_campaign, open_file
from hexdesk.storage.writing import save_campaign
from tests.support import DATA, fingerprint, random_hex, random_step

WHOLE = (DATA / "format-1.hexdesk").read_bytes()
ODD_VALUES = [
    *(None, True, "", "x\ny", "go", "night", "brighter-worlds", [], {}, [0, 0], [200, -200]),
    *(0, 1, -1, 3, 7, 25, 999, 70_000, 10**20, 0.5),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "trip.hexdesk"


def parts():
    with zipfile.ZipFile(DATA / "format-1.hexdesk") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def refusal(path):
    """The message, or None if the file opens."""
    try:
        open_file(path)
    except FileProblem as problem:
        (line,) = str(problem).splitlines()
        assert line.startswith(str(path))
        return problem.cause
    return None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a hexdesk campaign"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        ({"word/document.xml": ""}, "not a hexdesk campaign"),
        ({"manifest.json": '{"format": "hexdesk", "version": 99, "more": 1}'}, "newer version"),
        ({"manifest.json": '{"format": "hexdesk", "version": 1}'}, "world.json is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(path, content, cause):
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif content:
        write(path, content)
    assert cause in refusal(path)


def test_the_limit_of_unpacked_size_is_named(path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 2**20)
    write(path, parts() | {"padding": bytes(2**20)})
    assert "limit of 1 MB" in refusal(path)


def test_changed_bytes_are_refused_or_harmless(path):
    rng, whole = random.Random(1), fingerprint(load_campaign(DATA / "format-1.hexdesk"))
    refused = 0
    for _ in range(300):
        data = bytearray(WHOLE)
        data[rng.randrange(len(data))] = rng.choice((0, 1, 12, 14, 255, rng.randrange(256)))
        path.write_bytes(data)
        if refusal(path):
            refused += 1
        else:
            assert fingerprint(load_campaign(path)) == whole
    assert refused > 150


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(rng):
    members = parts()
    name = rng.choice(["play.json"] * 5 + ["world.json"] * 3 + [rng.choice(list(members))] * 2)
    if not name.endswith(".json"):
        data = bytearray(members[name])
        data[rng.randrange(len(data))] = rng.choice((0, 1, 3, 128, 255))
        return members | {name: bytes(data[: rng.choice((None, None, None, -1))])}
    content = json.loads(members[name])
    part = content
    if name == "play.json":
        if rng.random() < 0.4:
            content["current"], content["held"] = content["held"], content["current"]
        part = rng.choice([content, content["current"], content["current"], content["party"]])
    owner, key = rng.choice(list(slots(part)))
    if rng.random() < 0.15:
        del owner[key]
    else:
        alike = [value for value in ODD_VALUES if type(value) is type(owner[key])]
        owner[key] = rng.choice(alike * 10 + ODD_VALUES)
    return members | {name: json.dumps(content)}


def play_on(rng, campaign):
    fog.handout(campaign)
    for entry in campaign.play.journal.values():
        assert all(isinstance(roll.total, int) for roll in entry.rolls)
    for _ in range(6):
        if not (now := campaign.now) or not campaign.play.journal:
            return
        now.game.reminders(now)
        View.of_party(now).description()
        with suppress(Refusal):
            now.game.route_summary(now, plot(now, random_hex(rng, now.grid)), "")
        with suppress(Refusal):
            campaign.step(random_step(rng, campaign))
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    fog.handout(campaign)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_opens_can_be_played_saved_and_opened_again(seed, path):
    rng, opened = random.Random(seed), 0
    for _ in range(80):
        write(path, mutated(rng))
        if not refusal(path):
            opened += 1
            play_on(rng, campaign := load_campaign(path))
            save_campaign(campaign, path)
            assert refusal(path) is None
    assert 10 < opened < 70
