"""Movers changing the sites that they come to."""

from hexdesk.rules.discovery import AnyTurn, look_around
from hexdesk.rules.due import change_site
from hexdesk.rules.game import Since
from hexdesk.rules.journal import Kind
from hexdesk.rules.movers.model import Arrival
from hexdesk.rules.view import View
from hexdesk.world.catalogue import site_title


def arrive_at_sites(turn: AnyTurn, since: Since) -> None:
    """Each is done once, in the step of the first party to reach that moment, wherever it is."""
    contents, end = turn.contents, turn.moment
    earliest = 0 if turn.step.verb == "start" else since.moment  # they may start after it
    due: list[tuple[float, int, int]] = []
    for key, mover in contents.movers.items():
        for index, arrival in enumerate(mover.arrivals):
            if arrival.happened or (start := max(arrival.since, earliest)) > end:
                continue
            site = contents.worlds[mover.map].sites.get(arrival.effect.site)
            if site and (first := next(contents.tracks[key].times_in(site.hex, start, end), None)):
                due.append((first[0], key, index))
    for _, key, index in sorted(due):
        _arrive(turn, key, index)


def _arrive(turn: AnyTurn, key: int, index: int) -> None:
    mover = turn.contents.movers[key]
    arrivals: list[Arrival] = list(mover.arrivals)
    effect, arrivals[index] = arrivals[index].effect, arrivals[index].but(happened=True)
    turn.apply([turn.contents.movers.put(key, mover.but(arrivals=arrivals))])
    if site := turn.contents.worlds[mover.map].sites.get(effect.site):
        turn.say(f"{mover.title} has come to {site_title(site)}.", Kind.SECRET)
        own = turn.world.sites.get(effect.site)
        watched = own and turn.knowledge.knows(effect.site, own) and View.of_party(turn).shows(own)
        change_site(turn, effect)
        if watched:  # a look at any other time would give away that something has happened
            look_around(turn)
