"""What a defined game does beyond its own journey: charting, finding, meeting and telling."""

from typing import cast, get_args

from pydantic import JsonValue

from hexdesk.grid.hexes import Hex
from hexdesk.rules import discovery
from hexdesk.rules.defined.parts import Happen, Tell
from hexdesk.rules.defined.state import DefinedTurn
from hexdesk.rules.encounters import dismissed, draw_encounter, meet
from hexdesk.rules.journal import Kind
from hexdesk.rules.tables import all_tables, in_season
from hexdesk.rules.words import drawn_ground, ground, sentence
from hexdesk.world.tables import Role


class Outcomes:
    """Meetings are kept for the step's end, so that they come after the move that brings them."""

    def __init__(self, turn: DefinedTurn) -> None:
        self.turn = turn
        self.meetings: list[tuple[str, bool]] = []  # encounter or sign, and whether in the dark

    def land_words(self, place: Hex, believed: Hex) -> str:
        """The same words whether or not they are lost: the ground is that of their own map."""
        turn = self.turn
        drawn = believed != place and turn.knowledge.chart.at(believed)
        land = drawn_ground(turn.knowledge, believed) if drawn else ground(turn.world, place)
        return f"{turn.grid.number(believed)} ({land})"

    def enter(self, place: Hex, believed: Hex) -> None:
        discovery.enter(self.turn, place, believed)
        discovery.arrive(self.turn, discovery.WHOLE_HEX)

    def happen(self, effect: Happen | Tell, *, dark: bool) -> None:
        turn = self.turn
        if isinstance(effect, Tell):
            self._tell(effect)
        elif effect.do == "search":
            if not discovery.cover(turn, discovery.WHOLE_HEX, searching=True):
                turn.say("They find nothing new.")
            discovery.mention_unfound(turn, "Still unfound here:")
        elif effect.do == "bearings":
            discovery.fix_position(turn)
            turn.say(f"They take their bearings: they are at {turn.grid.number(turn.journey.hex)}.")
        else:
            self.meetings.append((effect.do, dark))

    def _tell(self, effect: Tell) -> None:
        turn, name, result = self.turn, effect.table.casefold(), ""
        if name in get_args(Role):
            result = turn.draw(turn.journey.hex, cast(Role, name))
        elif name:
            tables = all_tables(turn.world)
            found = tables.get(name) and in_season(tables, tables[name], turn.season)
            result = turn.roll_table(found) if found else f"(there is no table “{effect.table}”)"
        kinds = (Kind.SECRET, Kind.NOTICE) if effect.to == "the GM" else (Kind.PLAIN, Kind.WARNING)
        turn.say(sentence(f"{effect.text} {result}"), kinds[effect.halts])

    def play_meetings(self) -> None:
        turn, meetings, self.meetings = self.turn, self.meetings, []
        for what, dark in meetings:
            table = turn.table(turn.journey.hex, "night" if dark else "day")
            if dismissed(turn) or not (who := draw_encounter(turn, table)):
                continue
            facts: dict[str, JsonValue] = {"result": who, "table": table.name}
            if what == "sign":  # a table's row tells of the meeting itself, so it is for the GM
                meet(turn, "something has passed, or is near", signs_only=True, facts=facts)
                turn.say(f"Describe traces of this: {sentence(who)}", Kind.SECRET)
            else:
                meet(turn, sentence(who), lead="Encounter by night" * dark, facts=facts)

    def end_step(self) -> None:
        discovery.look_around(self.turn)
        self.play_meetings()
