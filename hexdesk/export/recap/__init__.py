"""A recap of the evening for the players, made from what they know and never from the journal."""

from dataclasses import replace
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.base.files import atomic_write
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.evening import maps_of_evening, players_evening
from hexdesk.campaign.fog import projected_map
from hexdesk.campaign.vista import vista_of
from hexdesk.export.job import Progress
from hexdesk.export.landscape import landscape_picture
from hexdesk.export.recap.across_maps import EveningOnMap, compare_maps
from hexdesk.export.recap.facts import Recap, as_text
from hexdesk.export.recap.pages import book_of
from hexdesk.export.recap.web import web_page
from hexdesk.render.players import view_with_backdrop
from hexdesk.world.maps import outermost

__all__ = ["LANDSCAPE_WIDTH", "Recap", "as_text", "recap_of", "with_landscape", "write_recap"]

LANDSCAPE_WIDTH = 1600  # pixels


def recap_of(campaign: Campaign, words: str = "") -> Recap:
    """Of the audience, whichever map the GM is looking at."""
    play = campaign.audience_play
    parts = [
        EveningOnMap(
            players_evening(campaign.worlds[key], play, campaign.dates),
            view_with_backdrop(campaign, key),
            outermost(campaign.maps, key),
        )
        for key in dict.fromkeys([projected_map(campaign), *maps_of_evening(play)])
        if key in campaign.maps
    ]
    return compare_maps(parts).with_words(campaign.as_read(words))


def with_landscape(recap: Recap, campaign: Campaign, direction: str) -> Recap:
    """With the view from where they are. Only when the GM asks: it shows what is truly there."""
    return replace(
        recap, landscape=landscape_picture(vista_of(campaign), direction, LANDSCAPE_WIDTH)
    )


def write_recap(
    recap: Recap, out: Path, paper: str = "a4", progress: Progress = lambda share: None
) -> None:
    """A PDF, a web page or plain text, by the suffix."""
    match out.suffix.lower():
        case ".pdf":
            book_of(recap, paper).save(out, progress)
            return
        case ".html" | ".htm":
            content = web_page(recap)
        case ".txt":
            content = as_text(recap)
        case _:
            raise FileProblem(out, "a recap is written as .pdf, .html or .txt")
    with atomic_write(out) as stream:
        stream.write(content.encode())
