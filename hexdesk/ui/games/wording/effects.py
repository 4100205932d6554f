"""Effects in plain words, and the menu that adds one."""

from functools import partial
from typing import Any

from hexdesk.rules.defined.parts import Alternative, Later, OfferChoice
from hexdesk.rules.defined.vocabulary import amount_kind
from hexdesk.rules.words import capital
from hexdesk.ui.games.wording.lines import Pick, Picks
from hexdesk.ui.games.wording.parts import EFFECT_MODELS, DraftPart, fresh
from hexdesk.ui.games.wording.writer import SentenceWriter

# For each effect: the words that it begins with, and those of the menu if they differ.
VERBS = {
    "encounter": ("meet something", ""),
    "sign": ("find signs of something", ""),
    "stray": ("go astray", ""),
    "spend": ("lose", "lose time"),
    "stop": ("stop travel for the day", ""),
    "add": ("add", "add to"),
    "take": ("take", "take from"),
    "set": ("set", ""),
    "weather": ("make the weather", ""),
    "roll": ("roll on", "roll on a table"),
    "search": ("find what is hidden here", ""),
    "bearings": ("learn where they are", ""),
    "tell": ("tell", "tell the GM or the players"),
    "choice": ("offer a choice", ""),
    "later": ("after", "do something later"),
}
_NEW_GROUP = ("add", "search", "tell")
_NO_NUMBERS = "Make one under Supplies or Tracks"
_NO_WEATHER, _NO_TABLES = "Name its kinds under Weather", "Make one under Tables"


def _names(page: SentenceWriter, field: str, *lists: str) -> dict[str, str]:
    names = (item[field] for name in lists for item in page.draft.now.data[name])
    return {name: name for name in map(str.strip, names) if name}


def _answer(label: str) -> dict[str, Any]:
    return fresh(Alternative, label=label)


def _new_effects(page: SentenceWriter, owner: DraftPart, name: str) -> Picks:
    numbers = "what", _names(page, "name", "stocks", "tracks"), _NO_NUMBERS
    targets = {
        **dict.fromkeys(("add", "take", "set"), numbers),
        "weather": ("to", _names(page, "word", "weather"), _NO_WEATHER),
        "roll": ("table", _names(page, "name", "tables"), _NO_TABLES),
    }

    def making(label: str, do: str, **values: Any) -> Pick:
        return Pick(label, lambda: owner.add(name, fresh(EFFECT_MODELS[do], do=do, **values)))

    picks: Picks = []
    for do, (verb, offer) in VERBS.items():
        label = capital(offer or verb)
        picks += [None] * (do in _NEW_GROUP)
        if do in targets:
            field, names, lacking = targets[do]
            more = [making(each, do, **{field: each}) for each in names]
            if do == "weather" and more:
                more += [making("a step worse", do, by=1), making("a step better", do, by=-1)]
            picks.append(Pick(label, more=more or [Pick(lacking)]))
        elif EFFECT_MODELS[do] in owner.facts(name).models:
            answers = {"answers": [_answer("Yes"), _answer("No")]} if do == "choice" else {}
            picks.append(making(label, do, **answers))
    return picks


def offer_effects(page: SentenceWriter, owner: DraftPart, name: str, what: str = "effect") -> None:
    page.adder(owner, name, what, partial(_new_effects, page, owner, name))


def write_effects(
    page: SentenceWriter, owner: DraftPart, name: str, none: str = "nothing happens"
) -> None:
    """They end the sentence. One that holds effects of its own has a line to itself."""
    effects, extras, depth = owner.items(name), page.extras, page.lines[-1].depth
    apart = False
    for at, effect in enumerate(effects):
        nested = effect.model in (Later, OfferChoice)
        if nested or apart:
            page.put(";" if at and not apart else "")
            page.line(depth=depth + 1, words="and " * bool(at))
        elif at:
            page.put(", and " if at == len(effects) - 1 else ", ")
        apart, page.extras = nested, []
        picks = partial(_effect_menu, page, page.extras, owner, name, at)
        page.menu((*effect.path, "do"), VERBS[effect["do"]][0], "Effect", picks)
        _particulars(page, effect)
    if apart:
        page.line("add", depth + 1)
    else:
        page.put("." if effects else f"{none}.")
    offer_effects(page, owner, name)
    page.extras = extras


def _effect_menu(
    page: SentenceWriter, extras: Picks, owner: DraftPart, name: str, at: int
) -> Picks:
    return [*extras, None, *page.arranging(owner, name, at, "effect")]


def _particulars(page: SentenceWriter, effect: DraftPart) -> None:
    match effect["do"]:
        case "add" | "take" | "set":
            _change(page, effect)
        case "spend":
            page.write(effect, " {hours} hour(s)")
        case "weather" if effect["to"]:
            page.put(" ")
            page.choice(effect, "to", _names(page, "word", "weather"), _NO_WEATHER)
        case "weather":
            page.write(effect, " worse by {by:Steps; below 0 is better} step(s)")
        case "stray":
            ways = "in a circle|to the left|to the right|to left or right|any way at all"
            page.write(effect, " {how:" + ways + "} for {lasts}")
            if effect["how"] in ("left or right", "any way"):
                page.optional(effect, "die", "Name its roll", " (the {die} roll)", "way")
        case "roll":
            page.put(" the table ")
            page.choice(effect, "table", _names(page, "name", "tables"), _NO_TABLES)
        case "tell":
            page.write(effect, " {to} “{text:what to say}”")
            offer = "Add a result from a random table"
            if page.optional(effect, "table", offer, " with a result from {table:which table}"):
                page.last.names = page.from_map["tables"]
            page.optional(
                effect,
                "halts",
                "Halt a plotted route",
                " ({halts:a route goes on|a route halts})",
                True,
            )
        case "later":
            one = str(effect["after"]).strip() == "1"
            units = "period|hex|night|day" if one else "periods|hexes|nights|days"
            page.write(effect, " {after} {unit:" + units + "}, ")
            write_effects(page, effect, "then")
        case "choice":
            page.write(effect, ": “{text:what to ask}”")
            page.adder(
                effect,
                "answers",
                "answer",
                lambda: [Pick("answer", lambda: effect.add("answers", _answer("Perhaps")))],
            )
            for answer in page.each(effect, "answers", "answer", depth=page.lines[-1].depth + 1):
                page.write(answer, "On “{label}”, ")
                write_effects(page, answer, "then")


def _change(page: SentenceWriter, effect: DraftPart) -> None:
    def amount() -> None:
        page.write(effect, " {amount}")
        page.optional(effect, "times", "Multiply the amount", " × {times}", 2)
        if effect["die"] or amount_kind(effect["amount"].strip()) == "dice":
            page.optional(effect, "die", "Name its roll", " (the {die} roll)")

    def what() -> None:
        page.put(" ")
        page.choice(effect, "what", _names(page, "name", "stocks", "tracks"), _NO_NUMBERS)

    first, second = (what, amount) if effect["do"] == "set" else (amount, what)
    first()
    page.put(" from" if effect["do"] == "take" else " to")
    second()
