"""What must hold wherever games, parties, maps, movers and sketches meet.

The long run: HEXDESK_CAMPAIGN_SEEDS=100 pytest tests/campaign/test_long_campaigns.py
"""

import os
import random

import pytest

from hexdesk.campaign import fog
from hexdesk.campaign.maps import add_maps_of
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.rules.maps.entering import maps_from_site
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery.folder import About, Recorder, recover
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.storage.writing import save_campaign
from tests.long_campaigns import SECRET, RandomGM, twin_of
from tests.support import fingerprint

pytestmark = pytest.mark.usefixtures("qapp")
SEEDS = range(int(os.environ.get("HEXDESK_CAMPAIGN_SEEDS", "3")))
EXPORTS = {"picture": ".png", "svg": ".svg", "page": ".pdf", "tiled": ".tmx", "recap": ".txt"}


@pytest.mark.parametrize("seed", SEEDS)
def test_it_keeps_its_secrets_and_can_be_recovered_saved_and_undone(seed, tmp_path):
    gm = RandomGM(random.Random(seed))
    campaign, start = gm.campaign, fingerprint(gm.campaign)
    snapshots, recorder = SnapshotTaker(campaign), Recorder(tmp_path / "work")
    about = About("Vale", None, None, modified=True, time=0, day=None)
    for count in range(1, 101):
        gm.act()
        view = fog.players_view(campaign, fog.projected_map(campaign))
        assert SECRET not in repr((view.caption, view.news, [*view.map.world.sites.values()]))
        if count % 20 == 0:
            recorder.write(snapshots.take(), about, lambda: None)
    entries = (campaign.journal[key] for key in range(len(campaign.journal)))
    assert SECRET not in " ".join(at.text for entry in entries for at in entry.events if at.aloud)
    save_campaign(campaign, tmp_path / "year.hexdesk")
    for copy in (recover(tmp_path / "work"), load_campaign(tmp_path / "year.hexdesk")):
        assert fingerprint(copy) == fingerprint(campaign)
    while campaign.undo():
        pass
    assert fingerprint(campaign) == start


def exported(campaign, kind, folder):
    """The bytes of each file of the players' version."""
    folder.mkdir()
    out = folder / f"map{EXPORTS[kind]}"
    KINDS[kind].write(Request(campaign, out, Options(hex_size=24), Version.PLAYERS))
    return {at.name: at.read_bytes() for at in folder.rglob("*.*")}


@pytest.mark.parametrize("seed", SEEDS)
def test_twins_export_the_same_bytes_of_every_map(seed, tmp_path):
    gm = RandomGM(rng := random.Random(seed))
    campaign = gm.campaign
    for _ in range(60):
        gm.act()
    twin = twin_of(campaign, rng, tmp_path / "twin.hexdesk")
    twin.movers.remove_many(list(twin.movers)).apply()
    twin.prepared_maps.remove_many(list(twin.prepared_maps)).apply()
    twin.parties.remove_many(twin.parties.keys() - {twin.audience}).apply()
    for map_id in rng.sample(sorted(campaign.maps), min(len(campaign.maps), 2)):
        for each in (campaign, twin):
            each.focus(map_id)
        for kind in EXPORTS.keys() - ({"tiled"} if campaign.world.settings.plan else set()):
            one, other = (
                exported(each, kind, tmp_path / f"{name}-{map_id}-{kind}")
                for name, each in (("real", campaign), ("twin", twin))
            )
            assert one == other, (map_id, kind)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_added_campaign_brings_every_map_and_the_ways_between_them(seed, tmp_path):
    gm = RandomGM(random.Random(seed))
    gm.start()
    for deed in (gm.add_land, gm.add_detail, gm.add_plan):
        deed()
    campaign, file = gm.campaign, tmp_path / "other.hexdesk"
    save_campaign(campaign, file)
    own, before = sorted(campaign.maps), fingerprint(campaign)
    campaign.edit("add", add_maps_of(campaign, load_campaign(file), "Copy"))
    save_campaign(campaign, file)
    saved = load_campaign(file)
    added = sorted(saved.maps.keys() - {*own})

    def ways(keys):
        """Each site of each map, and the places in the list of the maps that it leads to."""
        return [
            (site, [keys.index(at) for at in maps_from_site(saved, site_id)])
            for key in keys
            for site_id, site in saved.worlds[key].sites.ordered().items()
        ]

    assert len(added) == 4 and ways(added) == ways(own)
    assert saved.maps[added[2]].parent == added[0] == saved.map_named("Copy")
    campaign.undo()
    assert fingerprint(campaign) == before
