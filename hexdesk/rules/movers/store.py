"""The campaign's movers, with their tracks kept ready."""

from collections.abc import Mapping

from hexdesk.rules.calendar.dates import Dates
from hexdesk.rules.calendar.events import Events, MoverEffect, next_day
from hexdesk.rules.movers.model import Mover
from hexdesk.rules.movers.track import Track
from hexdesk.world.changes import Change, Topic
from hexdesk.world.store import LargeStore


def after_event(mover: Mover, effect: MoverEffect, day: int) -> Mover:
    """Started or stopped as that day begins, or else as its latest leg does."""
    moment = max((day - 1) * 24, mover.legs[-1].begins)
    return mover.going_on(moment, halted=effect.action == "stop")


class Movers(LargeStore[int, Mover]):
    """By id."""

    def __init__(self) -> None:
        super().__init__(Topic.MOVERS)
        self._tracks: dict[int, Track] = {}
        self._tracked: tuple[int, int, Dates] | None = None

    def tracks(self, events: Events, dates: Dates) -> Mapping[int, Track]:
        """In order of id. They take in the dated events that have yet to start or stop a mover."""
        if self._tracked != (state := (self.revision, events.revision, dates)):
            movers, old = self.ordered(), self._tracks
            to_come = {
                (day, key): event.mover
                for key, event in (events.items() if movers else ())
                if event.mover and event.mover.mover in movers and not event.happened
                if (day := next_day(dates, event, event.day)) is not None
            }
            for (day, _), effect in sorted(to_come.items()):
                movers[effect.mover] = after_event(movers[effect.mover], effect, day)
            self._tracked = state
            self._tracks = {
                key: old[key] if key in old and old[key].legs == mover.legs else Track(mover.legs)
                for key, mover in movers.items()
            }
        return self._tracks

    def _write(self, items: Mapping[int, Mover | None]) -> Change:
        return super()._write(items)._replace(store=self, keys=tuple(items))
