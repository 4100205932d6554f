"""Adding to what the party knows: by sight, by finding sites, and by a position fix."""

from collections.abc import Collection, Iterable
from typing import Any

from hexdesk.grid.hexes import ORIGIN, Hex, to_arrays
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.turn import Turn
from hexdesk.rules.view import View
from hexdesk.rules.words import capital, listed, part_of_hex, whereabouts
from hexdesk.sight.knowledge import CROSSED, SEARCHED, Finding
from hexdesk.sight.level import Level
from hexdesk.world.catalogue import players_title, site_title
from hexdesk.world.things import PathKind, Site, Visibility
from hexdesk.world.world import Layer

AnyTurn = Turn[Any, Any]
WHOLE_HEX = (None, 1, 2, 3, 4, 5, 6)
FIX = Action(label="They notice: fix their map", step=Step(verb="fix"), icon="locate-fixed")


def stand(turn: AnyTurn, level: Level = Level.VISITED) -> None:
    """The hex that they stand in always shows, where they believe it is."""
    here = to_arrays([turn.journey.hex])
    turn.apply(turn.knowledge.learn(*here, level, turn.journey.error, overdraw=True))


def look_around(turn: AnyTurn) -> None:
    """Chart what is in view, spot landmarks and offer new cues."""
    view, error = View.of_party(turn), turn.journey.error
    q, r = view.hexes
    new = turn.knowledge.levels(q, r) == Level.UNKNOWN
    turn.apply(turn.knowledge.learn(q, r, Level.SEEN, error))
    if new.any():
        turn.say(f"New in view: {'; '.join(view.sights(q[new], r[new]))}.", Kind.SIGHT)
    for site_id, site in view.landmarks.items():
        if not turn.knowledge.has_found(site_id):
            where = whereabouts(turn.world, view.origin, site.hex)
            find(turn, site_id, f"They sight {players_title(site)} {where}.")
    for site_id, cue in view.cues:
        if (site_id, cue) not in turn.journey.cues and site_id not in turn.knowledge.found:
            site = turn.world.sites[site_id]
            text = f"{capital(view.cue_text(site_id, cue))}, from {site_title(site)}."
            turn.say(text, Kind.CUE, reveal_offers(site_id, site))
    # A cue that night or a hill hides for a while is not news when it comes back.
    near = turn.world.sites.near(view.origin, turn.rules.sight.horizon)
    offered = (offer for offer in (*turn.journey.cues, *view.cues) if offer[0] in near)
    turn.update(cues=tuple(dict.fromkeys(offered)))


def reveal_offers(site_id: int, site: Site) -> list[Action]:
    step = Step(verb="reveal", hex=site.hex, numbers=(site_id,))
    return [
        Action(label="Show a “?”", step=step.but(words=("nameless",))),
        Action(label="Show the site", step=step),
    ]


def find(turn: AnyTurn, site_id: int, text: str) -> None:
    turn.apply([turn.knowledge.found.put(site_id, Finding(error=turn.journey.error))])
    site = turn.world.sites[site_id]
    turn.say(text, Kind.FOUND, name=site_title(site))
    if players_title(site) != site_title(site):
        turn.say(f"To you, {players_title(site)} is {site_title(site)}.", Kind.SECRET)


def cover(turn: AnyTurn, sextants: Collection[int | None], *, searching: bool = False) -> list[int]:
    """Cross or search part of the party's hex. Returns the sites that this finds."""
    place = turn.journey.hex
    before = turn.knowledge.sextants(place, CROSSED) | turn.knowledge.sextants(place, SEARCHED)
    turn.apply([turn.knowledge.mark(place, SEARCHED if searching else CROSSED, sextants)])
    findable = (Visibility.ORDINARY, Visibility.HIDDEN) if searching else (Visibility.ORDINARY,)
    found = []
    for site_id, site in turn.world.sites.at(place).items():
        known = turn.knowledge.has_found(site_id)
        if site.sextant not in sextants or not (known or site.visibility in findable):
            continue
        where = f"{'in' if site.sextant else 'at'} {part_of_hex(turn.world, site.sextant)}"
        if not known:
            number = turn.grid.number(turn.journey.believed)
            find(turn, site_id, f"They find {players_title(site)} {where} of {number}.")
            found.append(site_id)
        elif site.sextant in before:
            continue
        else:  # known from afar until now
            turn.say(f"They reach {players_title(site)}, {where}.", Kind.FOUND)
        if site.notes:
            turn.say(site.notes, Kind.KEY)
    return found


def _unfound(turn: AnyTurn, place: Hex) -> dict[int, Site]:
    sites = turn.world.sites.at(place).items()
    return {key: site for key, site in sites if not turn.knowledge.has_found(key)}


def mention_unfound(turn: AnyTurn, lead: str) -> None:
    """For the GM alone: what the party's hex still hides."""
    if sites := _unfound(turn, turn.journey.hex).values():
        turn.say(f"{lead} {listed(_placed(turn, sites))}.", Kind.SECRET)


def arrive(turn: AnyTurn, crossed: Collection[int | None]) -> None:
    """Read the GM's notes on the party's hex, and find what lies on their way into it."""
    if notes := turn.world.key_at(turn.journey.hex).notes:
        turn.say(notes, Kind.KEY)
    cover(turn, crossed)
    mention_unfound(turn, "Unfound here:")


def _placed(turn: AnyTurn, sites: Iterable[Site]) -> Iterable[str]:
    for site in sites:
        secrecy = "" if site.visibility is Visibility.ORDINARY else f"{site.visibility}, "
        where = f"sextant {site.sextant}" if site.sextant else "centre"
        yield f"{site_title(site)} ({secrecy}{where})"


def enter(turn: AnyTurn, place: Hex, believed: Hex) -> None:
    """Move the party, and tell the GM if a lost one has reason to notice."""
    turn.update(hex=place, believed=believed, climb=0)
    if turn.journey.lost and (clue := _clue(turn)):
        turn.say(f"They could notice that they are lost: {clue}.", Kind.NOTICE, [FIX])
    stand(turn)


def _clue(turn: AnyTurn) -> str | None:
    world, knowledge, journey = turn.world, turn.knowledge, turn.journey
    for site_id, site in world.sites.at(journey.hex).items():
        if knowledge.has_found(site_id) and knowledge.found[site_id].error != journey.error:
            return f"they know {site_title(site)}, which is here"
    if (places := knowledge.drawn_at(journey.hex)) and journey.believed not in places:
        for kind in (PathKind.ROAD, PathKind.TRAIL, PathKind.RIVER):
            if world.paths.edges(journey.hex, kind):
                return f"this {kind} is elsewhere on their map"
    q, r = View.of_party(turn).hexes
    true_q, true_r, drawn = knowledge.charted(q + journey.error.q, r + journey.error.r)
    differs = world.values(Layer.TERRAIN, true_q, true_r) != world.values(Layer.TERRAIN, q, r)
    return "the land does not match their map" if (drawn & differs).any() else None


def fix_position(turn: AnyTurn) -> bool:
    """Put the marker and all that was displaced in its true place. Was anything wrong?"""
    astray: bool = turn.journey.error != ORIGIN or turn.knowledge.displaced
    turn.update(believed=turn.journey.hex)
    turn.apply(turn.knowledge.fix())
    return astray
