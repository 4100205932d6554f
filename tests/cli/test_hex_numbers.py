"""Any number that hexdesk prints is accepted wherever a hex is typed."""

import json
from itertools import product

import pytest

from hexdesk.__main__ import main
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.search import Search
from hexdesk.cli.arguments import command_arguments
from hexdesk.cli.play import play_line
from hexdesk.grid.grid import Grid
from hexdesk.grid.numbers import Numbering
from hexdesk.world.world import World

STYLES = ["0304", "03.04", "3,4", "C4"]
ENDS = [-29_999, -10_000, -100, -10, -1, 0, 1, 9, 99, 100, 9_999, 10_000, 29_999]


@pytest.mark.parametrize("style", STYLES)
def test_every_printed_number_is_read_back(style):
    numbering = Numbering(style=style)
    for place in product(ENDS, repeat=2):
        printed = numbering.format(*place)
        assert numbering.parse(printed) == place
        assert command_arguments(["info", "a", "--hex", printed]).hex == printed
        options = command_arguments(["convert", "--part", printed, printed, "a", "b.png"])
        assert options.area == [printed, printed]


@pytest.mark.parametrize("style", STYLES)
def test_in_links_search_and_play(style):
    grid = Grid(columns=4, rows=4, first_column=-2, first_row=-2, numbering=Numbering(style=style))
    world = World.new(grid, "plains")
    for place in (grid.hex(-1, -2), grid.hex(1, -1), grid.hex(-2, 0)):
        printed, campaign = grid.number(place), Campaign(world)
        assert campaign.wiki.follow(printed).key == place
        assert Search(Campaign(world).wiki, 1).find(printed)[0].target.key == place
        play_line(campaign, f"start {printed} hexy")
        assert campaign.play.journey.hex == place


def test_on_the_command_line(tmp_path, capsys):
    path = tmp_path / "negative.txt"
    path.write_text("-02-02 grass\n-01-01 forest\n0000 hill\n0101 grass\n")
    assert main(["info", str(path), "--hex", "-01.-01"]) == 0
    assert json.loads(capsys.readouterr().out)["terrain"] == "forest"
