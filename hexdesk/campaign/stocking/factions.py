"""Factions, in pairs of rivals who want the same site, and people for the GM's own settlements."""

from collections import defaultdict
from dataclasses import dataclass

from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import link
from hexdesk.campaign.stocking.people import person_page
from hexdesk.campaign.stocking.phrases import Phrase, polished
from hexdesk.campaign.stocking.surroundings import neighbours
from hexdesk.campaign.stocking.voice import Voice
from hexdesk.world.articles import Article, Home
from hexdesk.world.catalogue import kind_of
from hexdesk.world.things import Visibility

_SITES_TO_A_PAIR = 22
_MOST_PAIRS = 30
_MOST_RESIDENTS = 200
_SEATS = ("Settlements", "Strongholds", "Sacred")
_PRIZES = frozenset({"hall", "tomb", "monument", "den", "portal", "place", "wreck", "island"})


@dataclass
class Faction:
    """While the key is written. Afterwards it is only its page."""

    page: int
    seat: int
    prize: int
    phrase: Phrase
    words: dict[str, str]

    def voice(self, author: Author, at: int | None) -> Voice:
        """As told at a site, or anywhere."""
        origin, ids = author.sites[at].hex if at else None, {"site": self.seat, "other": self.prize}
        return author.loose_voice(at or self.seat, self.phrase, self.words, origin, **ids)


def write_factions(author: Author, new: list[int], old: list[int]) -> list[Faction]:
    """Seats and prizes are among the new sites, and the `old` ones that are the GM's."""
    draft, sites, rng = author.draft, author.sites, author.rng
    keys = [key for key in (*old, *new) if sites[key].visibility is not Visibility.SECRET]
    seats = [key for key in keys if _is_seat(author, key)]
    wild = [key for key in keys if not _is_seat(author, key)]
    wanted = [key for key in wild if author.features(key) & _PRIZES] or wild
    rng.shuffle(wanted)
    wanted.sort(key=lambda key: key in draft.sites)  # the GM's come first
    prizes = _spread(author, wanted, min(max(round(len(new) / _SITES_TO_A_PAIR), 1), _MOST_PAIRS))
    seats = seats if len(seats) > 1 else [key for key in keys if key not in prizes]
    nearest = neighbours([sites[key].hex for key in prizes], [sites[key].hex for key in seats])
    factions: list[Faction] = []
    lines: defaultdict[int, list[str]] = defaultdict(list)
    for prize, row in zip(prizes, nearest, strict=True):
        held = {faction.seat for faction in factions}
        free = [seats[at] for at in row if seats[at] not in held][:4]
        free.sort(key=lambda key: key in draft.sites)
        features = author.features(prize) | {"has other"}
        phrases = [(seat, author.book.draw("factions", features)) for seat in free[:2]]
        if len(drawn := [(seat, phrase) for seat, phrase in phrases if phrase]) == 2:
            pair = [_found(author, seat, prize, phrase) for seat, phrase in drawn]
            for faction, rival in (pair, pair[::-1]):
                _describe(author, faction, rival, lines)
            factions += pair
    for key, texts in lines.items():
        if entry := draft.sites.get(key):
            entry.write("factions", polished(" ".join(("**Factions.**", *texts))))
    homes = [sites[faction.seat].hex for faction in factions]
    for key, row in zip(new, neighbours([sites[key].hex for key in new], homes), strict=True):
        if row:
            draft.sites[key].ids["faction"] = factions[row[0]].page
    return factions


def _is_seat(author: Author, key: int) -> bool:
    """Other new sites have people of their own, whom a faction would contradict."""
    is_own = key not in author.draft.sites
    return key in author.towns or (is_own and kind_of(author.sites[key]).group in _SEATS)


def _spread(author: Author, keys: list[int], count: int) -> list[int]:
    """The first, and then of each next few the farthest from those already taken."""
    taken = keys[:1]
    for start in range(1, min(len(keys), 1 + 4 * (count - 1)), 4):
        places = [author.sites[key].hex for key in taken]
        taken.append(
            max(
                keys[start : start + 4],
                key=lambda at: min(map(author.sites[at].hex.distance, places)),
            )
        )
    return taken


def _found(author: Author, seat: int, prize: int, phrase: Phrase) -> Faction:
    faction, draft = Faction(0, seat, prize, phrase, {}), author.draft

    def title() -> str:
        faction.words["place"] = author.in_tongue(author.region_of[seat], "place")
        return faction.voice(author, None).say("title", main=True)

    name = draft.claim(title, lambda: f"{title()} of {faction.words['place']}")
    home = Home(map=draft.home_map, site=seat)
    faction.page = draft.add_article(Article(kind="faction", name=name, home=home))
    return faction


def _describe(
    author: Author, faction: Faction, rival: Faction, lines: dict[int, list[str]]
) -> None:
    draft, voice = author.draft, faction.voice(author, faction.seat)
    page, leader = draft.articles[faction.page], author.name_person(faction.seat, faction.words)
    named, seat = link(page.name), draft.link_to_site(faction.seat)
    who, want, secret = map(voice.field, ("who", "want", "secret"))
    notes = person_page(voice, who or "a stranger", want, secret, f". Leads {named}, from {seat}")
    draft.add_article(Article(kind="person", name=leader, notes=notes, home=page.home))

    rivals, goal = link(draft.articles[rival.page].name), voice.field("goal")
    way = draft.way(author.sites[faction.seat].hex, author.sites[rival.seat].hex)
    prize = draft.link_to_site(faction.prize)
    paragraphs = (
        voice.say("are"),
        f"**Seat.** {seat}, under {link(leader)}.",
        goal and f"**Goal.** They mean to {goal}.",
        f"**Rival.** {rivals}, of {draft.link_to_site(rival.seat)} ({way}), "
        f"who have other plans for {prize}.",
        voice.say("offer", "For those who help"),
        voice.say("steps", "If nobody interferes"),
    )
    draft.articles[faction.page] = page.but(
        notes="\n\n".join(map(polished, filter(None, paragraphs)))
    )
    lines[faction.seat].append(f"{named} {voice.field('seat') or 'have their seat here'}.")
    whence = faction.voice(author, faction.prize).fill("{site}")
    lines[faction.prize].append(
        f"{named}, of {whence}, {voice.field('here') or 'want this place'}."
    )


def write_residents(author: Author, old: list[int]) -> None:
    """Someone for each of the GM's settlements where nobody lives, with a tie to a new site."""
    draft = author.draft
    homes = {at.home.site for at in draft.contents.articles.values() if at.home}
    for key in [at for at in old if at in author.towns and at not in homes][:_MOST_RESIDENTS]:
        other = author.least_mentioned(author.wild_near(key))
        if phrase := author.book.draw(
            "residents", author.features(key) | {"has other" if other else ""}
        ):
            words: dict[str, str] = {}
            name = author.name_person(key, words)
            voice = author.loose_voice(key, phrase, words, author.sites[key].hex, other=other)
            who, want, secret = voice.field("who", main=True), *map(voice.field, ("want", "secret"))
            notes = person_page(voice, who, want, secret, f", at {draft.link_to_site(key)}")
            home = Home(map=draft.home_map, site=key)
            draft.add_article(Article(kind="person", name=name, notes=notes, home=home))
