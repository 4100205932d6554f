"""Adding to what the party knows: by sight, by finding sites, and by a position fix."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from hexdesk.grid.hexes import ORIGIN, Hex, to_arrays
from hexdesk.rules.game import Situation, Turn
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.maps.outer_maps import maps_to_fix, read_outer_notes, visit_outer_hexes
from hexdesk.rules.noticing import clue
from hexdesk.rules.sketches import check_sketched_ground, check_sketched_sites, misplacement
from hexdesk.rules.view import View
from hexdesk.rules.words import capital, listed, part_of_hex, whereabouts
from hexdesk.sight.hextable import pack
from hexdesk.sight.knowledge import CROSSED, SEARCHED
from hexdesk.sight.level import Level
from hexdesk.sight.plans import look_at_plan
from hexdesk.sight.seeing import Standpoint, see_gone, see_hexes, see_sites
from hexdesk.world.catalogue import players_title, site_title
from hexdesk.world.changes import Edit
from hexdesk.world.things import Site, Visibility

AnyTurn = Turn[Any, Any]
WHOLE_HEX = (None, 1, 2, 3, 4, 5, 6)
FIX = Action(label="They notice: fix their map", step=Step(verb="fix"), icon="locate-fixed")


def stand(turn: AnyTurn, level: Level = Level.VISITED) -> None:
    if turn.world.settings.plan:
        return
    here = to_arrays([turn.journey.hex])
    check_sketched_ground(turn, *here)
    turn.apply(see_hexes(turn.world, turn.knowledge, *here, level, turn.standpoint))
    visit_outer_hexes(turn)


def refresh(view: View, standpoint: Standpoint) -> Iterator[Edit]:
    """Bring what the party knows, and has in view, up to date. It uncovers nothing."""
    if view.world.settings.plan:
        yield from look_at_plan(view.world, view.knowledge, standpoint.moment)
        return
    q, r = view.hexes
    drawn = view.knowledge.is_drawn(q, r, standpoint.error)
    yield from see_hexes(view.world, view.knowledge, q[drawn], r[drawn], Level.SEEN, standpoint)
    yield from _refresh_own_hex_and_sites(view, standpoint)


def _refresh_own_hex_and_sites(view: View, standpoint: Standpoint) -> Iterator[Edit]:
    world, knowledge, error = view.world, view.knowledge, standpoint.error
    here = to_arrays([view.origin])
    if knowledge.is_drawn(*here, error)[0] and knowledge.level(view.origin) >= Level.VISITED:
        yield from see_hexes(world, knowledge, *here, Level.VISITED, standpoint)
    seen = {
        key: site
        for key, site in view.landmarks.items()
        if key in knowledge.found and not knowledge.found[key].site.sketched
    }
    for store in (knowledge.found, knowledge.cues):
        gone = []
        for key, finding in store.near(view.origin, view.radius).items():
            if finding.error == error and not finding.site.sketched and view.shows(finding.site):
                site = world.sites.get(key)
                if site is None or site.hex != finding.site.hex:
                    gone.append(key)
                elif store is knowledge.found:
                    seen[key] = site
        yield from see_gone(knowledge, store, gone, standpoint)
    yield from see_sites(knowledge, seen, standpoint)


def look_around(turn: AnyTurn) -> None:
    """Chart what is in view, spot landmarks and offer new cues."""
    if turn.world.settings.plan:
        turn.apply(look_at_plan(turn.world, turn.knowledge, turn.moment))
        return
    view, error, knowledge = View.of_party(turn), turn.journey.error, turn.knowledge
    q, r = view.hexes
    # New on their map, which for a lost party is not the same as new to them.
    new = knowledge.chart.get(pack(q + error.q, r + error.r)) == 0
    check_sketched_ground(turn, q, r)
    turn.apply(see_hexes(turn.world, knowledge, q, r, Level.SEEN, turn.standpoint))
    if new.any():
        turn.say(f"New in view: {'; '.join(view.sights(q[new], r[new]))}.", Kind.SIGHT)
    check_sketched_sites(turn, view)
    for site_id, site in view.landmarks.items():
        if not knowledge.knows(site_id, site):
            where = whereabouts(turn.world, view.origin, site.hex)
            find(turn, site_id, f"They sight {players_title(site)} {where}.", reached=False)
    turn.apply(_refresh_own_hex_and_sites(view, turn.standpoint))
    for site_id, cue in view.cues:
        if (site_id, cue) not in turn.journey.cues and site_id not in knowledge.cues:
            site = turn.world.sites[site_id]
            text = f"{capital(view.cue_text(site_id, cue))}, from {site_title(site)}."
            turn.say(text, Kind.CUE, reveal_offers(site_id, site))
    # A cue that night or a hill hides for a while is not news when it comes back.
    near = turn.world.sites.near(view.origin, view.horizon)
    offered = (offer for offer in (*turn.journey.cues, *view.cues) if offer[0] in near)
    turn.update(cues=tuple(dict.fromkeys(offered)))


def reveal_offers(site_id: int, site: Site) -> list[Action]:
    step = Step(verb="reveal", hex=site.hex, numbers=(site_id,))
    return [
        Action(label="Show a “?”", step=step.but(words=("nameless",))),
        Action(label="Show the site", step=step),
    ]


def find(turn: AnyTurn, site_id: int, text: str, *, reached: bool = True) -> None:
    site = turn.world.sites[site_id]
    misplaced = misplacement(turn, site_id, site)
    turn.apply(see_sites(turn.knowledge, {site_id: site}, turn.standpoint, reached=reached))
    turn.say(text, Kind.FOUND, name=site_title(site))
    if misplaced:
        turn.say(misplaced, Kind.WARNING)
    if players_title(site) != site_title(site):
        turn.say(f"To you, {players_title(site)} is {site_title(site)}.", Kind.SECRET)


def _whereabouts_in_hex(turn: AnyTurn, site: Site) -> str:
    return f"{'in' if site.sextant else 'at'} {part_of_hex(turn.world, site.sextant)}"


def expected_here(now: Situation[Any, Any]) -> dict[int, Site]:
    """The sites in the party's hex that their map has where they believe they are."""
    knowledge, journey = now.knowledge, now.journey
    return {
        key: site
        for key, site in now.world.sites.at(journey.hex).items()
        if knowledge.knows(key, site) and knowledge.found[key].error == journey.error
    }


def reach(turn: AnyTurn, site_id: int) -> None:
    """They come to a site that is `expected_here`, and so get its text."""
    site = turn.world.sites[site_id]
    turn.apply(see_sites(turn.knowledge, {site_id: site}, turn.standpoint, reached=True))
    turn.say(f"They reach {players_title(site)}, {_whereabouts_in_hex(turn, site)}.", Kind.FOUND)
    if site.notes:
        turn.say(site.notes, Kind.KEY)


def unreached_here(now: Situation[Any, Any]) -> dict[int, Site]:
    here = expected_here(now).items()
    return {key: site for key, site in here if not now.knowledge.found[key].reached}


def visit_action(site_id: int, site: Site) -> Action:
    return Action(
        label=f"Go to {players_title(site)}",
        step=Step(verb="visit", numbers=(site_id,)),
        hint="It is in this hex, so it takes no time",
        icon="map-pin",
    )


def offer_visits(turn: AnyTurn, sites: dict[int, Site]) -> None:
    for site_id, site in sites.items():
        where = _whereabouts_in_hex(turn, site)
        text = f"{players_title(site)} lies {where}: they can go to it at no cost."
        kind = Kind.PLAIN if turn.knowledge.found[site_id].reached else Kind.FOUND
        turn.say(capital(text), kind, [visit_action(site_id, site)])


def cover(
    turn: AnyTurn,
    sextants: Collection[int | None],
    *,
    searching: bool = False,
    believed: Collection[int | None] = (),
) -> list[int]:
    """Cross or search part of the party's hex. Returns the sites that this finds.

    `believed` are the sextants that they take them for, if a veer has made those differ.
    """
    if turn.world.settings.plan:
        return []
    place, knowledge = turn.journey.hex, turn.knowledge
    before = knowledge.sextants(place, CROSSED) | knowledge.sextants(place, SEARCHED)
    which = SEARCHED if searching else CROSSED
    turn.apply([knowledge.mark(place, which, sextants)])
    turn.apply([knowledge.mark_believed(turn.journey.believed, which, believed or sextants)])
    findable = (Visibility.ORDINARY, Visibility.HIDDEN) if searching else (Visibility.ORDINARY,)
    expected, found = expected_here(turn), []
    for site_id, site in turn.world.sites.at(place).items():
        if site.sextant not in sextants:
            continue
        if site_id in expected:
            if site.sextant not in before or not knowledge.found[site_id].reached:
                reach(turn, site_id)
        elif site.visibility in findable and not knowledge.knows(site_id, site):
            where, number = _whereabouts_in_hex(turn, site), turn.grid.number(turn.journey.believed)
            find(turn, site_id, f"They find {players_title(site)} {where} of {number}.")
            found.append(site_id)
            if site.notes:
                turn.say(site.notes, Kind.KEY)
    return found


def _unfound(turn: AnyTurn, place: Hex) -> dict[int, Site]:
    sites = turn.world.sites.at(place).items()
    return {key: site for key, site in sites if not turn.knowledge.knows(key, site)}


def mention_unfound(turn: AnyTurn, lead: str) -> None:
    """For the GM alone: what the party's hex still hides."""
    if sites := _unfound(turn, turn.journey.hex).values():
        turn.say(f"{lead} {listed(_placed(turn, sites))}.", Kind.SECRET)


def arrive(
    turn: AnyTurn, crossed: Collection[int | None], believed: Collection[int | None] = ()
) -> None:
    """Read the GM's notes on the party's hex, and find what lies on their way into it."""
    if notes := turn.world.key_at(turn.journey.hex).notes:
        turn.say(notes, Kind.KEY)
    cover(turn, crossed, believed=believed)
    here = expected_here(turn).items()
    offer_visits(turn, {key: site for key, site in here if site.sextant not in crossed})
    mention_unfound(turn, "Unfound here:")


def _placed(turn: AnyTurn, sites: Iterable[Site]) -> Iterable[str]:
    for site in sites:
        secrecy = "" if site.visibility is Visibility.ORDINARY else f"{site.visibility}, "
        where = f"sextant {site.sextant}" if site.sextant else "centre"
        yield f"{site_title(site)} ({secrecy}{where})"


def enter(turn: AnyTurn, place: Hex, believed: Hex) -> None:
    """Move the party, and tell the GM if a lost one has reason to notice."""
    came_from = turn.journey.hex
    turn.update(hex=place, believed=believed, climb=0)
    read_outer_notes(turn, came_from)
    if turn.journey.lost and (noticed := clue(turn)):
        text = f"They could notice that they are lost. If you let them, say: “{noticed}”"
        turn.say(text, Kind.NOTICE, [FIX])
    elif not turn.journey.lost and turn.knowledge.drawn_from_elsewhere(place):
        text = "Their map has other ground here, drawn by a party that was lost."
        turn.say(text, Kind.NOTICE, [FIX])
    stand(turn)


def fix_position(turn: AnyTurn) -> bool:
    """Put the marker and all that was displaced in its true place. Was anything wrong?"""
    maps = maps_to_fix(turn)
    records = list(map(turn.play.knowledge.of, maps))
    astray = turn.journey.error != ORIGIN or any(record.displaced for record in records)
    turn.journey = turn.journey.fixed(maps)
    for record in records:
        turn.apply(record.fix())
    return astray
