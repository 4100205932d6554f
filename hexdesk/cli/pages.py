"""`info --pages`."""

from typing import Any

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId


def pages_facts(campaign: Campaign) -> dict[str, Any]:
    return {"pages": [_page_facts(campaign, page) for page in campaign.wiki.pages()]}


def _page_facts(campaign: Campaign, page: PageId) -> dict[str, Any]:
    wiki, spot = campaign.wiki, campaign.whereabouts(page)
    led_to = (wiki.follow(link.target, page) for link in wiki.links_on(page))
    return {
        "name": wiki.target_for(page),
        "kind": wiki.kind(page),
        "map": spot and campaign.map_name(spot.map),
        "hex": spot and campaign.worlds[spot.map].grid.number(spot.hex),
        "tags": wiki.item(page).tags,
        "notes": wiki.item(page).notes,
        "links": [wiki.target_for(each) for each in dict.fromkeys(led_to) if each],
        "dead_links": list(dict.fromkeys(link.target for link in wiki.dead_links(page))),
    }
