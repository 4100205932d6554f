"""What a card for the players says. It takes nothing that is not written for them."""

from typing import NamedTuple

from hexdesk.base.markdown.links import for_players
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import projected_map, shown_knowledge
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.rules.journal import Event
from hexdesk.sight.knowledge import Finding
from hexdesk.sight.players import site_for_players
from hexdesk.world.catalogue import site_title

CardSubject = PageId | Event | bytes  # a page, an encounter, or a picture
_EMBLEMS = {"person": "party", "faction": "army"}  # the kinds of site whose icons they borrow


class CardContents(NamedTuple):
    title: str
    text: str
    kind: str = ""  # of site, for an icon
    picture: bytes | None = None
    icon: bytes | None = None


def has_card(campaign: Campaign, page: PageId) -> bool:
    return card_of(campaign, page) is not None


def card_of(campaign: Campaign, subject: CardSubject) -> CardContents | None:
    """None for a site or a mover that the audience does not know, or a line not to be read out."""
    if isinstance(subject, bytes):
        return CardContents("", "", picture=subject)
    if isinstance(subject, Event):
        lead, colon, words = campaign.as_read(subject.text).partition(": ")
        title, text = (lead, words[:1].upper() + words[1:]) if colon else ("", lead)
        return CardContents(title, text, "battlefield") if subject.aloud else None
    pictures = campaign.pictures
    if subject.store is PageStore.ARTICLE and (article := campaign.articles.get(subject.key)):
        title, text = for_players(article.player_name or article.name), article.player_text
        emblem, picture = _EMBLEMS.get(article.kind, ""), pictures.get(article.picture or "")
        return CardContents(title, campaign.as_read(text, subject), emblem, picture)
    if finding := _finding(campaign, subject):
        site = site_for_players(finding)
        picture, icon = (pictures.get(key or "") for key in (site.picture, site.icon))
        return CardContents(site_title(site), site.player_text, site.kind, picture, icon)
    return None


def _finding(campaign: Campaign, page: PageId) -> Finding | None:
    """On the page's own map, or else on the one that they are shown."""
    map_id = campaign.movers[page.key].map if _is_mover(campaign, page) else page.map
    for key in (map_id, projected_map(campaign)):
        if key in campaign.maps and page.store in (PageStore.SITE, PageStore.MOVER):
            knowledge = shown_knowledge(campaign, key)
            known = knowledge.found if page.store is PageStore.SITE else knowledge.movers
            if finding := known.get(page.key):
                return finding
    return None


def _is_mover(campaign: Campaign, page: PageId) -> bool:
    return page.store is PageStore.MOVER and page.key in campaign.movers
