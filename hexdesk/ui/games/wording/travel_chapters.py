"""The chapters on the day, travel and the weather."""

from functools import partial
from typing import Any, get_args

from hexdesk.base.limits import MAX_RULE_PARTS
from hexdesk.rules.defined import model
from hexdesk.rules.defined.parts import ChangeWeather, RollTable
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.rules.words import capital
from hexdesk.ui.games.draft import CLASSES, COLUMNS
from hexdesk.ui.games.wording.conditions import write_conditions
from hexdesk.ui.games.wording.lines import Pick, Picks
from hexdesk.ui.games.wording.parts import DraftPart, fresh
from hexdesk.ui.games.wording.writer import SentenceWriter
from hexdesk.world.things import Family

# For each kind of modifier: its words, what follows them, and the amount that a new one has.
_MODIFIERS = {
    "time": ("multiply the time", " by {by}", "2"),
    "speed": ("multiply the speed", " by {by}", "1.5"),
    "class": ("make the ground harder", " by {by} class(es)", "1"),
    "fastest pace": ("raise the fastest pace", " by {by} step(s)", "1"),
    "travel hours": ("multiply the day’s hours of travel", " by {by}", "1.5"),
    "ignore terrain": ("ignore the terrain", "", "1"),
    "no travel": ("allow no travel", "", "1"),
}
_WEATHER_DIE = 6


def day(page: SentenceWriter, game: DraftPart) -> None:
    clock = game.part("clock")
    page.heading("The day", "Its periods, or watches, add up to 24 hours.")
    page.line()
    page.write(clock, "It begins at {first_hour}:00.")
    for period in page.each(clock, "periods", "period", depth=1):
        page.write(period, "The {name} lasts {hours} hour(s), and is {dark:light|dark}.")
    new = partial(fresh, model.Period, hours=6)
    page.add_line(clock, "periods", "period", lambda: new(name=page.free("period", "watch")), 1)
    page.line(words="They travel ")
    limited = " {travel_hours} hour(s) of the day, and {push:must then stop|may push on past them}"
    if not page.either(
        clock, "travel_hours", "for as long as they like", "for the first", limited, 8
    ):
        page.write(clock, ", and {push:never push on|may push on}" * clock["push"])
    page.put(".")
    if not page.uses(clock, "travel_hours"):
        page.write(clock, " A plotted route stops to rest when it is {by_night:dark|light}.")


def travel(page: SentenceWriter, game: DraftPart) -> None:
    cost = game.part("cost")
    page.heading("Ground", "From the easiest. Terrain that is named nowhere counts as open.")
    page.line(words="These times are for ")
    page.either(cost, "miles", "one hex", "a distance of", " {miles} mile(s)", 6)
    page.put(".")
    for ground in page.each(cost, "classes", "class of ground"):
        _ground(page, cost, ground)
    numbers = [0] * len(cost["_columns"])
    new = partial(fresh, model.Ground, hours=4, numbers=numbers)
    page.add_line(cost, "classes", "class of ground", lambda: new(name=page.free("class", "rough")))
    _columns(page, cost)
    _modifiers(page, cost)
    page.heading("Guides", "A move that is guided never goes astray.")
    page.line()
    guided = write_conditions(page, cost, "guided_when", "A move is guided if ", "or")
    page.put("." if guided else "No move is guided.")
    _paces(page, cost)


def _pace_names(page: SentenceWriter) -> dict[str, str]:
    return {word: word for word in map(str.lower, page.names.words["pace"]) if word}


def _ground(page: SentenceWriter, cost: DraftPart, ground: DraftPart) -> None:
    def store(families: list[str]) -> None:
        """A family is in one class at most."""
        changes = {
            (*other.path, "families"): [at for at in other["families"] if at not in families]
            for other in cost.items("classes")
        }
        page.draft.change(changes | {(*ground.path, "families"): families})

    page.write(ground, "{name} ground" + " (" * bool(ground["families"]))
    page.word_list(ground, "families", {at: at for at in get_args(Family)}, "and", store)
    page.write(ground, ")" * bool(ground["families"]) + " takes {hours} hour(s)")
    paces = _pace_names(page)
    pace = ground["fastest"] or next(iter(paces), "")
    if pace and page.optional(ground, "fastest", "Limit the pace", ", at no more than a ", pace):
        page.choice(ground, "fastest", paces, "Add a pace below")
        page.put(" pace")
    page.put(".")
    others = [at for at in get_args(Family) if at not in ground["families"]]
    picks: Picks = [Pick(at, partial(store, [*ground["families"], at])) for at in others]
    page.adder(ground, "families", "terrain", lambda: picks)


def _columns(page: SentenceWriter, cost: DraftPart) -> None:
    columns, classes = cost["_columns"], cost.items("classes")

    def splice(at: int, column: list[Any], value: list[Any]) -> FieldPath:
        changes = {
            (*each.path, "numbers"): [*each["numbers"][:at], *value, *each["numbers"][at + 1 :]]
            for each in classes
        }
        page.draft.change(changes | {COLUMNS: [*columns[:at], *column, *columns[at + 1 :]]})
        return (*COLUMNS, at)

    page.heading(
        "Numbers by ground", "Such as a chance of getting lost. Any rule can use one by name."
    )
    for at in range(len(columns)):
        page.line()
        page.margin(
            (*COLUMNS, at),
            "number",
            partial(list, [Pick("Remove this number", partial(splice, at, [], []))]),
        )
        page.typed((*COLUMNS, at, "name"), "Name")
        for place, ground in enumerate(classes):
            page.put(" is " if not place else " and " if place == len(classes) - 1 else ", ")
            page.typed(
                (*CLASSES, place, "numbers", at), f"Number in {ground['name']}", numeric=True
            )
            page.put(f"\N{NO-BREAK SPACE}in\N{NO-BREAK SPACE}{ground['name']}")
        page.put(".")
    if len(columns) < MAX_RULE_PARTS:
        page.line("add")
        add = Pick(
            "number", lambda: splice(len(columns), [{"name": page.free("number", "Risk")}], [1])
        )
        page.adder(cost, "_columns", "number", lambda: [add])


def _modifiers(page: SentenceWriter, cost: DraftPart) -> None:
    page.heading("Faster and slower", "These apply to each move, in order.")
    for modifier in page.each(cost, "modifiers", "rule"):
        page.put(", " if write_conditions(page, modifier, "only", "If ") else "Always ")
        page.choice(modifier, "changes", {key: words for key, (words, *_) in _MODIFIERS.items()})
        if template := _MODIFIERS[modifier["changes"]][1]:
            page.write(modifier, template)
            page.optional(modifier, "per", "Divide the amount", " ÷ {per}", 2)
        page.optional(modifier, "why", "Give a reason", ", because {why}")
        page.put(".")
    page.line("add")
    picks: Picks = [
        Pick(
            capital(words),
            partial(cost.add, "modifiers", fresh(model.Modifier, changes=key, by=by)),
        )
        for key, (words, _, by) in _MODIFIERS.items()
    ]
    page.adder(cost, "modifiers", "change of speed", lambda: picks)
    page.line(words="Mounts and flying have ")
    ways = {
        (): "the speeds of their ways of travel",
        ("mounted",): "their own speeds, but those of mounts are left to these rules",
        ("flying",): "their own speeds, but that of flying is left to these rules",
        ("mounted", "flying"): "only the speed that these rules give",
    }
    now = next(key for key in ways if set(key) == set(cost["own_ways"]))
    own: Picks = [
        Pick(text, partial(cost.set, own_ways=list(key)), (), key == now)
        for key, text in ways.items()
    ]
    page.menu((*cost.path, "own_ways"), ways[now], "Speed of mounts and flying", lambda: own)
    page.put(".")


def _paces(page: SentenceWriter, cost: DraftPart) -> None:
    def add_pace() -> FieldPath:
        word = page.free("word", "fast" if cost["paces"] else "normal")
        pace = fresh(model.Pace, word=word, speed=1.5 if cost["paces"] else 1)
        cost.set(paces=[*cost["paces"], pace], usual_pace=cost["usual_pace"] or word)
        return (*cost.path, "paces", len(cost["paces"]) - 1)

    page.heading("Paces and options", "They are chosen in the dock. Conditions can ask about them.")
    for pace in page.each(cost, "paces", "pace"):
        page.write(pace, "A {word} pace multiplies their speed by {speed}.")
    if cost["paces"] or cost["usual_pace"]:
        page.line(words="The usual pace is ")
        page.choice(cost, "usual_pace", _pace_names(page) or {"": "none"})
        page.put(".")
    for option in page.each(cost, "options", "option"):
        page.put("A move may have the option ")
        page.naming(option, "label", option, "word")
        page.optional_word(option, "word", "Name it for the command line", " ({word} for short)")
        page.put(".")
    page.line("add")
    page.adder(cost, "paces", "pace", lambda: [Pick("pace", add_pace)])
    new = partial(fresh, model.MoveOption, label="Stealthily", _derived=True)
    add = Pick("option", lambda: cost.add("options", new(word=page.free("word", "stealthily"))))
    page.adder(cost, "options", "option", lambda: [add])


def weather(page: SentenceWriter, game: DraftPart) -> None:
    note = "From the best to the worst. An effect sets it, and conditions can ask about it."
    page.heading("Weather", note)
    for kind in page.each(game, "weather", "weather"):
        page.write(kind, "In {word} weather they see ")
        page.either(kind, "sight", "as far as ever", "no more than", " {sight} hex(es)", 1)
        page.put(".")
    first = "foul" if game["weather"] else "fair"
    new = partial(fresh, model.WeatherKind)
    page.add_line(game, "weather", "kind of weather", lambda: new(word=page.free("weather", first)))
    if game["weather"][1:] and "weather" not in page.draft.now.taken("table"):
        roll = Pick("roll", partial(_roll_weather, page, game))
        page.adder(game, "tables", "table to roll it each day", lambda: [roll])


def _roll_weather(page: SentenceWriter, game: DraftPart) -> FieldPath:
    """The best kind has the faces that are left over."""
    kinds = [kind["word"] for kind in game["weather"]]
    sides = max(_WEATHER_DIE, len(kinds))
    rows = [
        fresh(
            model.TableRow,
            low=high if at else 1,
            high=high,
            then=[fresh(ChangeWeather, do="weather", to=kind)],
        )
        for at, kind in enumerate(kinds)
        for high in [sides - len(kinds) + at + 1]
    ]
    table = fresh(model.TableRule, name="Weather", die="weather", dice=f"d{sides}", rows=rows)
    roll = fresh(RollTable, do="roll", table="Weather")
    check = fresh(
        model.CheckRule, name=page.free("check", "Weather"), when="a day starts", then=[roll]
    )
    game.set(tables=[*game["tables"], table], checks=[check, *game["checks"]])
    return ("tables", len(game["tables"]) - 1)
