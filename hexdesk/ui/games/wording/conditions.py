"""Conditions in plain words, and the menu that adds one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hexdesk.rules.defined.model import GO, PUSH
from hexdesk.rules.defined.parts import Condition
from hexdesk.rules.defined.vocabulary import FieldPath, RuleNames
from hexdesk.rules.words import capital
from hexdesk.ui.games.wording.lines import Pick, Picks, shown
from hexdesk.ui.games.wording.parts import DraftPart, fresh
from hexdesk.ui.games.wording.writer import SentenceWriter

# For each subject: how it reads with `one_of`, and with `none_of`.
PHRASES = {
    "terrain": ("the terrain is", "the terrain is not"),
    "path": ("they are on the", "they are off the"),
    "place": ("they are by", "they are not by"),
    "region": ("the region is", "the region is not"),
    "period": ("the time is", "the time is not"),
    "weather": ("the weather is", "the weather is not"),
    "season": ("the season is", "the season is not"),
    "course": ("they are", "they are not"),
    "pace": ("the pace is", "the pace is not"),
    "way": ("the way of travel is", "the way of travel is not"),
    "step": ("this step is", "this step is not"),
    "watch": ("this period has had", "this period has had no"),
    "today": ("today has had", "today has had no"),
    "lack": ("they are short of", "they are not short of"),
}
_SIDES = ("one_of", "none_of")
_BOUNDS = ("at_least", "at_most")


def _labels(page: SentenceWriter, subject: str) -> dict[str, str]:
    words: dict[str, str] = {}
    for word in filter(None, (*page.names.words[subject], *page.from_map.get(subject, ()))):
        words.setdefault(word.casefold(), word)
    labels = {word: word for word in words.values()}
    if subject in RuleNames.STEPS:
        data = page.draft.now.data
        own = {at["word"]: at["label"] for at in (*data["actions"], *data["cost"]["options"])}
        paces = {word: f"{word} pace" for word in page.names.words["pace"]}
        return labels | own | paces | {GO: "travel", PUSH: "pushing on"}
    return labels | ({"settlement": "a settlement"} if subject == "place" else {})


def _is_flag(page: SentenceWriter, name: str) -> bool:
    return any(
        (at["name"].casefold(), shown(at["least"]), shown(at["most"]))
        == (name.casefold(), "0", "1")
        for at in page.draft.now.data["tracks"]
    )


def _new_conditions(page: SentenceWriter, add: Callable[[Any], FieldPath]) -> Picks:
    def making(label: str, **values: Any) -> Pick:
        return Pick(label, lambda: add(fresh(Condition, **values)))

    picks: Picks = []
    for subject, phrases in PHRASES.items():
        if labels := _labels(page, subject).items():
            yes, no = (
                [making(text, the=subject, **{side: [word]}) for word, text in labels]
                for side in _SIDES
            )
            title = "They are guided or lost" if subject == "course" else capital(phrases[0])
            picks.append(Pick(title, more=[*yes, None, Pick(capital(phrases[1]), more=no)]))
    numbers = [making(name, the=name, at_least=1) for name in page.names.numbers if name]
    return [*picks, None, Pick("A supply, track or number", more=numbers)]


def write_conditions(
    page: SentenceWriter, owner: DraftPart, name: str, lead: str, joint: str = "and"
) -> bool:
    """After `lead`, if there are any."""
    for at, condition in enumerate(owner.items(name)):
        page.put(f" {joint} " if at else lead)
        others = [*owner[name][:at], *owner[name][at + 1 :]]
        remove = Pick("Remove this condition", partial(owner.set, **{name: others}))
        write = _worded if condition["the"].casefold() in PHRASES else _numbered
        write(page, condition, remove)
    page.adder(owner, name, "condition", lambda: _new_conditions(page, partial(owner.add, name)))
    return bool(owner[name])


def _worded(page: SentenceWriter, condition: DraftPart, remove: Pick) -> None:
    subject = condition["the"].casefold()
    sides = [side for side in _SIDES if condition[side]]
    turn_round = partial(condition.set, one_of=condition["none_of"], none_of=condition["one_of"])

    def store(side: str, words: list[str]) -> None:
        if words or sides[1:]:
            condition.set(**{side: words})
        elif remove.run:
            remove.run()

    for side in sides:
        phrases = dict(zip(_SIDES, PHRASES[subject], strict=True))
        picks: Picks = [
            Pick(phrase, (lambda: None) if each == side else turn_round, (), each == side)
            for each, phrase in phrases.items()
        ]
        page.put(" but " * (side != sides[0]))
        page.menu(
            (*condition.path, "the", side),
            phrases[side],
            "Condition",
            partial(list, [*picks, None, remove]),
        )
        page.put(" ")
        page.word_list(condition, side, _labels(page, subject), "or", partial(store, side))


def _numbered(page: SentenceWriter, condition: DraftPart, remove: Pick) -> None:
    name, (low, high) = condition["the"], (condition[bound] for bound in _BOUNDS)
    names = [Pick(at, partial(condition.set, the=at), (), at == name) for at in page.names.numbers]
    page.menu((*condition.path, "the"), name, "Condition", lambda: [*names, None, remove])
    either = high if low is None else low
    forms = {
        "is at least": (either, None),
        "is at most": (None, either),
        "is from": (either, either if high is None else high),
    }
    form = "is at most" if low is None else "is at least" if high is None else "is from"
    answer = {("1", ""): "is yes", ("", "0"): "is no"}.get((shown(low), shown(high)))
    if answer and _is_flag(page, name) and page.held[:-1] != condition.path:
        form, forms = answer, {"is yes": (1, None), "is no": (None, 0)}
    picks: Picks = [
        Pick(text, partial(condition.set, at_least=least, at_most=most), (), text == form)
        for text, (least, most) in forms.items()
    ]
    page.put(" ")
    page.menu((*condition.path, "the", "form"), form, "Comparison", lambda: [*picks, None, remove])
    numbers = {"is at least": " {at_least}", "is at most": " {at_most}"}
    page.write(condition, (numbers | {"is from": " {at_least} to {at_most}"}).get(form, ""))
