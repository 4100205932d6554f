"""Travel Encounters: who, doing what, and the recurring cast of the Friend die."""

from pydantic import JsonValue

from hexdesk.grid.subdivision import scaled_up
from hexdesk.rules.brighter_worlds.model import BrighterSituation, BrighterTurn, Friend
from hexdesk.rules.encounters import dismissed, meet
from hexdesk.rules.journal import Action, Kind
from hexdesk.rules.quests import hear
from hexdesk.rules.tables import all_tables
from hexdesk.rules.words import capital, full_stop, sentence, whereabouts
from hexdesk.world.catalogue import site_title
from hexdesk.world.tables import Role
from hexdesk.world.things import Visibility

_MOST_HOOKS = 3


def friend_die(now: BrighterSituation) -> int:
    """The smallest size that still has an empty slot, or else the largest."""
    sizes = sorted(now.rules.encounters.friend_dice)
    filled = {friend.slot for friend in now.journey.friends}
    return next((size for size in sizes if not filled >= set(range(1, size + 1))), sizes[-1])


class Encounter:
    """One meeting, or its signs, in the step's hex."""

    def __init__(self, turn: BrighterTurn, *, on_road: bool, signs: str, meets: bool) -> None:
        self.turn, self.signs, self.meets = turn, signs, meets
        self.rules = turn.rules.encounters
        self.twice = on_road and self.rules.road_keeps_lower
        self.friend_slots: set[int] = set()
        self.quests: list[str] = []
        self.hooks: dict[str, Action] = {}

    def play(self) -> None:
        turn = self.turn
        if dismissed(turn):
            return
        who = [self._who_die("who")]
        doing = turn.roll("doing").total
        if doing == self.rules.company_on:
            who.append(self._who_die("with"))
        intensified = who[0] == doing
        if self.twice:
            turn.say("On a road, the lower “who” die counts.", Kind.REASON)

        first, *company = (self._someone(face) for face in who)
        text = f"{full_stop(first)} {capital(self.rules.doing[doing - 1])}"
        text += "".join(f", with {other}" for other in company)
        text = full_stop(text) + (" The situation is intensified!" if intensified else "")
        facts: dict[str, JsonValue] = {"who": list(who), "doing": doing, "intensified": intensified}
        meet(turn, text, signs_only=not self.meets, lead=self._lead(), facts=facts)
        for quests in dict.fromkeys(self.quests):
            turn.say(sentence(f"The quest: {quests}"), Kind.SECRET, self.hooks.values())

    def _lead(self) -> str:
        signs = {"past signs": "Recent traces", "near signs": "Signs close by"}
        if not self.signs:
            return "Encounter"
        return signs[self.signs] + (", then a meeting" if self.meets else "")

    def _who_die(self, name: str) -> int:
        return self.turn.roll(name, "2d6kl1" if self.twice else "d6").total

    def _someone(self, face: int) -> str:
        match self.rules.who[face - 1]:
            case "friend":
                return self._friend()
            case "quest":
                return self._quest()
            case "local":
                return self._drawn("locals")
            case "wildlife":
                return self._drawn("wildlife")
        return f"either {self._drawn('locals')}; or {self._drawn('wildlife')}"

    def _drawn(self, role: Role) -> str:
        return self.turn.draw(self.turn.target, role).rstrip(".")

    def _friend(self) -> str:
        turn = self.turn
        slot = turn.roll("friend", f"d{friend_die(turn)}").total
        while slot in self.friend_slots:
            slot = turn.roll("friend", f"d{friend_die(turn)}").total
        self.friend_slots.add(slot)
        friends = {friend.slot: friend for friend in turn.journey.friends}
        if known := friends.get(slot):
            name, text = known.name, f"their friend {known.name} (last met {known.last_met})"
        elif not self.meets:
            return "a fellow traveller whom they have yet to meet"
        else:
            tables = all_tables(turn.world)
            name = ", ".join(
                turn.roll_table(tables[f"traveller {part}"]) for part in ("names", "roles")
            )
            text = f"a new friend, {name}"
        if self.meets:
            day = turn.contents.dates.within_sentence(turn.journey.day)
            met = f"on {day} at {turn.grid.number(turn.target)}"
            friends[slot] = Friend(slot=slot, name=name, last_met=met)
            turn.update(friends=tuple(friends[key] for key in sorted(friends)))
        return text

    def _quest(self) -> str:
        """The GM chooses among the hooks, so the players hear none of them yet."""
        self.quests.append(self._quests())
        return "someone with a local quest"

    def _quests(self) -> str:
        turn, place = self.turn, self.turn.target
        near = turn.world.sites.near(place, scaled_up(self.rules.quest_range, turn.scale))
        hooks = [
            f"{site.hook.strip().rstrip('.')} "
            f"({site_title(site)}, {whereabouts(turn.world, place, site.hex)})"
            for site in near.values()
            if site.hook.strip()
        ]
        for site in [site for site in near.values() if site.hook.strip()][:_MOST_HOOKS]:
            label = f"They hear the hook of {site_title(site)}"
            self.hooks[label] = Action(label=label, step=hear(site.hook))
        if hooks:
            more = f"; or {len(hooks) - _MOST_HOOKS} farther off" if hooks[_MOST_HOOKS:] else ""
            return f"{'; or '.join(hooks[:_MOST_HOOKS])}{more}"
        for site_id, site in near.items():
            if site.visibility is not Visibility.SECRET and not turn.knowledge.knows(site_id, site):
                where = whereabouts(turn.world, place, site.hex)
                return f"{self._drawn('locals')} (has heard of {site_title(site)}, {where})"
        return f"{self._drawn('locals')} (needs a favour; no site nearby has a hook)"
