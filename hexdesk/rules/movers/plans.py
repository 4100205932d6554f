"""Words for the GM on where a mover is and what it will do."""

from hexdesk.base.limits import MAX_DAY
from hexdesk.rules.contents import Contents
from hexdesk.rules.movers.model import Arrival, Mover
from hexdesk.rules.movers.track import Course
from hexdesk.rules.words import counted
from hexdesk.world.catalogue import site_kinds, site_title


def _date(contents: Contents, moment: float) -> str:
    return contents.dates.within_sentence(min(int(moment // 24) + 1, MAX_DAY))


def plans_in_words(contents: Contents, key: int, moment: float) -> str:
    """At 0304, going 3 hexes a day. Reaches 0910 on day 7, and stops."""
    track, number = contents.tracks[key], contents.worlds[contents.movers[key].map].grid.number
    course = track.course_at(moment)
    leg, step = course.leg, course.step_at(moment)
    if (place := course.hex(step)) is None:
        return "It has left the map."
    following = next((at for at in track.legs if at.begins > max(moment, leg.begins)), None)
    if leg.halted:
        sets_out = following and not following.halted
        until = f" until {_date(contents, following.begins)}" if following and sets_out else ""
        return f"Waiting at {number(place)}{until}."
    if not course.under_way(moment):
        return f"Resting at {number(place)}."
    going = f"At {number(place)}, going {counted(leg.speed, 'hex', 'hexes')} a day."
    goal, arrival = number(leg.hexes[-1]), course.enters(course.last)
    if following and following.halted and (leg.then != "stop" or following.begins < arrival):
        return f"{going} Halts on {_date(contents, following.begins)}."
    if leg.then == "patrol":
        days = counted(round(len(course.circuit) / leg.speed, 1), "day")
        return f"{going} Its patrol takes {days}."
    if step >= course.last:
        return f"{going} Wanders around {goal}." if leg.then == "wander" else going
    then = {"stop": "stops", "wander": "wanders there", "leave": "leaves the map"}[leg.then]
    return f"{going} Reaches {goal} on {_date(contents, arrival)}, and {then}."


def arrival_in_words(contents: Contents, mover: Mover, arrival: Arrival, moment: float) -> str:
    """Millbrook becomes Burnt Millbrook."""
    effect = arrival.effect
    site = contents.worlds[mover.map].sites.get(effect.site)
    if arrival.happened:
        return f"Done: {site_title(site)} was changed." if site else "Done: a site was removed."
    if site is None:
        return "The site that it was to change is gone."
    kind = site_kinds().get(effect.kind or "")
    new = effect.name or (kind and kind.title.lower())
    fate = "is removed" if effect.action == "remove" else f"becomes {new}" if new else "changes"
    course = Course(mover.leg_at(moment))
    coming = site.hex in course.ahead(moment) or (
        course.leg.then == "wander" and course.may_reach(site.hex)
    )
    return f"{site_title(site)} {fate}." + ("" if coming else " It is not on this mover's way.")
