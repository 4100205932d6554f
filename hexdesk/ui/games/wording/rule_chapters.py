"""The chapters of named rules: checks, tables, actions, supplies and tracks."""

from functools import partial
from typing import Any

from hexdesk.rules.defined import model, parts
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.rules.words import listed
from hexdesk.ui.games.wording.conditions import write_conditions
from hexdesk.ui.games.wording.effects import offer_effects, write_effects
from hexdesk.ui.games.wording.lines import Pick, Picks
from hexdesk.ui.games.wording.parts import DraftPart, fresh
from hexdesk.ui.games.wording.writer import SentenceWriter

_ACTION = "an action is done"
_SHORT = {1: "go short", 0.5: "have under half of that", 0: "have none at all"}


def _when(page: SentenceWriter, rule: DraftPart) -> None:
    """The actions are offered among the triggers."""
    actions = {at["word"].lower(): at["label"] for at in page.draft.now.data["actions"]}

    def pick(label: str, when: str, action: str = "") -> Pick:
        chosen = (rule["when"], rule["action"]) == (when, action)
        return Pick(label, partial(rule.set, when=when, action=action), ticked=chosen)

    picks: Picks = [pick(at, at) for at in rule.facts("when").choices if at != _ACTION]
    picks += [None, *(pick(f"“{label}” is done", _ACTION, word) for word, label in actions.items())]
    done = f"“{actions.get(rule['action'], rule['action'])}” is done"
    page.line(words="When ")
    field = "action" if rule["when"] == _ACTION else "when"
    page.menu((*rule.path, field), done if rule["action"] else rule["when"], "When", lambda: picks)
    write_conditions(page, rule, "only", ", if ")


def checks(page: SentenceWriter, game: DraftPart) -> None:
    page.heading("Checks", "What happens, and when. Those that come together are made in order.")
    for check in page.each(game, "checks", "check", "title"):
        _check(page, check)

    def add(name: str, when: str, test: dict[str, Any] | None, **more: Any) -> FieldPath:
        test = test and fresh(parts.DieTest, **test, _derived=True)
        check = fresh(model.CheckRule, name=page.free("check", name), when=when, test=test, **more)
        return game.add("checks", check)

    unguided = [fresh(parts.Condition, the="course", none_of=["guided"])]
    stray, meet = [fresh(parts.GoAstray, do="stray")], [fresh(parts.Happen, do="encounter")]
    save = {"die": "save", "dice": "d20", "needs": "at least", "number": "10", "save": True}
    entered = "a hex is entered"
    picks: Picks = [
        Pick("Something that just happens", partial(add, "New check", "a day starts", None)),
        Pick("A roll", partial(add, "New check", entered, {"die": "check"})),
        None,
        Pick(
            "Getting lost",
            partial(
                add, "Getting lost", "they set out", {"die": "lost"}, only=unguided, then=stray
            ),
        ),
        Pick(
            "Meeting something",
            partial(add, "Encounter", entered, {"die": "encounter", "local": True}, then=meet),
        ),
        Pick(
            "A save for each character",
            partial(add, "Save", "a day ends", save, who="each character"),
        ),
    ]
    page.line("add")
    page.adder(game, "checks", "check", lambda: picks)


def _check(page: SentenceWriter, check: DraftPart) -> None:
    test = check.part("test") if check["test"] else None
    page.naming(check, "name", test, "die")
    _when(page, check)
    if page.optional(check, "once", "At most once a day or period", ", at most once ", "a day"):
        page.choice(check, "once", {at: at for at in check.facts("once").choices if at})
    page.optional(check, "who", "For each character", ", for {who}", "each character")
    if test is None:

        def add_roll() -> FieldPath:
            check.set(test=fresh(parts.DieTest, die=page.word_for(check["name"]), _derived=True))
            return (*check.path, "test")

        page.put(":")
        page.adder(check, "test", "roll", lambda: [Pick("roll", add_roll)])
        page.line(depth=1)
        write_effects(page, check, "then")
        return
    page.write(test, ", roll {dice}")
    page.optional(test, "plus", "Add a bonus to the roll", " + {plus:bonus}")
    best = " (the best of {tries:how many})"
    page.optional(test, "tries", "Roll several, and keep the best", best, "2")
    page.optional_word(test, "die", "Name the roll", " for {die}")
    page.optional(test, "save", "Wait for the GM, as a save", " {save:at once|as a save}", True)
    page.put(".")
    page.line(depth=1)
    page.write(test, "On {number}")
    page.optional(test, "number_plus", "Add to the number needed", " + {number_plus:how much}")
    page.write(test, " {needs:or less|or more}")
    local = " ({local:wherever they are|or the place’s own chance})"
    page.optional(test, "local", "Let a place have its own chance", local, True)
    page.put(", ")
    write_effects(page, check, "then")
    if check["otherwise"] or test["save"] or test["needs"] == "at least":
        page.line(depth=1, words="Otherwise, ")
        write_effects(page, check, "otherwise")
    else:
        offer_effects(page, check, "otherwise", "otherwise")
    page.extras.append(Pick("Remove the roll", partial(check.set, test=None, otherwise=[])))


def tables(page: SentenceWriter, game: DraftPart) -> None:
    note = "A check or an action rolls on one. The first row that fits takes effect."
    page.heading("Tables", note)
    for table in page.each(game, "tables", "table", "title"):
        page.naming(table, "name", table, "die")
        page.line()
        page.write(table, "Roll {dice}")
        page.optional(table, "plus", "Add a bonus to the roll", " + {plus:bonus}")
        page.optional_word(table, "die", "Name the roll", " for {die}")
        page.put(".")
        for row in page.each(table, "rows", "row", depth=1):
            page.write(row, "{low}\N{EN DASH}{high}")
            write_conditions(page, row, "only", ", if ")
            page.put(": ")
            write_effects(page, row, "then")
        page.add_line(table, "rows", "row", partial(_next_row, table), 1)
    new = partial(fresh, model.TableRule, die="table", rows=[], _derived=True)
    page.add_line(game, "tables", "table", lambda: new(name=page.free("table", "New table")))


def _next_row(table: DraftPart) -> dict[str, Any]:
    last = str(table["rows"][-1]["high"] if table["rows"] else "").strip()
    face = int(last) + 1 if last.isdecimal() else 1
    return fresh(model.TableRow, low=face, high=face)


def actions(page: SentenceWriter, game: DraftPart) -> None:
    page.heading("Actions", "What the party can do besides travel. Each has a button in the dock.")
    for action in page.each(game, "actions", "action", "title"):
        page.naming(action, "label", action, "word")
        page.line(words="It takes ")
        timed = action["takes"] == "hours"
        page.write(
            action,
            "{hours} " * timed + "{takes:hour(s)|the day’s hours of travel|the rest of the day}",
        )
        page.write(action, ", and its key is {key}")
        page.optional_word(action, "word", "Name it for the command line", " ({word} for short)")
        page.put(".")
        page.optional(action, "says", "Words to read out", " Read out: “{says}”")
        asks = " It asks for a number of {asks:what}, up to {asks_up_to}."
        page.optional(action, "asks", "Ask for a number", asks, page.free("number", "helpers"))
        daily = " A plotted route {daily:does not stop for it|stops for it each day}."
        page.optional(action, "daily", "Stop for it each day of a route", daily, True)
        stays = " In a stay it is {in_stays:not done|done each day}."
        page.optional(action, "in_stays", "Do it each day of a stay", stays, True)
        page.line(words="As it ends, ")
        named = [
            f"“{rule['name']}”"
            for rule in (*game["stocks"], *game["checks"])
            if rule["action"] == action["word"].lower() != ""
        ]
        write_effects(page, action, "then", "nothing else happens" if named else "nothing happens")
        if named:
            page.line("note", words=f"It also sets off {listed(named)}.")
    new = partial(fresh, model.ActionRule, label="New action", hours=1, _derived=True)
    page.add_line(game, "actions", "action", lambda: new(word=page.free("word", "action")))


def supplies(page: SentenceWriter, game: DraftPart) -> None:
    page.heading("Supplies", "What the party carries, shares and uses up.")
    for stock in page.each(game, "stocks", "supply", "title"):
        page.field(stock, "name")
        page.line()
        page.write(stock, "{of:Each character|The party} starts with {start} {unit:units}.")
        _when(page, stock)
        page.write(stock, ", they use {use}" + " each" * (stock["of"] == "each character") + ".")
        page.line()
        free = write_conditions(page, stock, "refills", "It is free, and refilled, if ", "or")
        page.put("." if free else "It is never refilled for free.")
        page.line(words="If they ")
        share = stock["enough"]
        page.choice(stock, "enough", {share: f"have under {share:.0%} of that", **_SHORT})
        page.optional(
            stock, "after", "Let it tell only after a while", " {after} time(s) running", 2
        )
        page.put(", ")
        write_effects(page, stock, "without")
        page.line(words="If they have enough, ")
        write_effects(page, stock, "otherwise")
    new = partial(fresh, model.StockRule, start=7)
    page.add_line(game, "stocks", "supply", lambda: new(name=page.free("number", "New supply")))


def tracks(page: SentenceWriter, game: DraftPart) -> None:
    note = "Counters, such as fatigue or morale. One that runs from 0 to 1 is a yes or no."
    page.heading("Tracks", note)
    kinds = (
        "a condition, shown in the dock|a setting, chosen in the dock|"
        "a score, kept in the party’s form"
    )
    for track in page.each(game, "tracks", "track", "title"):
        page.field(track, "name")
        page.line()
        page.write(track, "For {of}, it runs from {least} to {most} and starts at {start}. ")
        page.write(track, "It is {kind:" + kinds + "}.")
        reminder = fresh(model.Threshold, at=track["most"])
        page.adder(
            track,
            "thresholds",
            "reminder",
            partial(list, [Pick("reminder", partial(track.add, "thresholds", reminder))]),
        )
        for threshold in page.each(track, "thresholds", "reminder", depth=1):
            page.write(threshold, "From {at}, remind them: “{text}”")
            dead = " The character {dead:lives|is dead}."
            page.optional(threshold, "dead", "It kills the character", dead, True)
    new = partial(fresh, model.TrackRule, most=6)
    page.add_line(game, "tracks", "track", lambda: new(name=page.free("number", "New track")))
