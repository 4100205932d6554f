"""The hooks that a party has heard, as steps that keep its list of quests."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_QUEST_TEXT, MAX_QUESTS
from hexdesk.base.markdown.links import split_at_links
from hexdesk.rules.game import Turn
from hexdesk.rules.journal import Kind, Step
from hexdesk.rules.party import Party, Quest
from hexdesk.rules.words import sentence

DONE, DROP, REOPEN, REWORD = "done", "drop", "reopen", "reword"
_LEADS = {DONE: "Quest done", DROP: "Quest dropped", REOPEN: "Quest reopened", REWORD: "Quest"}
QUEST_WORDS = tuple(_LEADS)


def hear(hook: str) -> Step:
    """Of a link it keeps only the words, since its target may be a secret."""
    parts = (part if isinstance(part, str) else part.words for part in split_at_links(hook))
    return Step(verb="quest", text=" ".join("".join(parts).split()))


def has_heard(party: Party, step: Step) -> bool:
    return any(quest.text == step.text for quest in party.quests)


def pooled(ours: Party, theirs: Party) -> list[Quest]:
    """The quests of two parties that join. One that either has done is done."""
    quests: dict[str, Quest] = {}
    for each in (*ours.quests, *theirs.quests):
        if each.done or each.text not in quests:
            quests[each.text] = each
    return list(quests.values())[-MAX_QUESTS:]


def quest(turn: Turn[Any, Any]) -> None:
    """Add the step's text as a quest, or do as its word says to the one of its number, from 1."""
    step, quests = turn.step, list(turn.party.quests)
    word, text = next(iter(step.words), ""), step.text.strip()
    if word in ("", REWORD) and not 0 < len(text) <= MAX_QUEST_TEXT:
        raise Refusal(f"A quest needs some words, and at most {MAX_QUEST_TEXT:,} letters")
    if not word:
        if len(quests) >= MAX_QUESTS:
            raise Refusal(f"A party can have {MAX_QUESTS:,} quests: drop some of the old ones")
        quests.append(Quest(text=text, day=turn.journey.day))
    elif not 0 <= (at := next(iter(step.numbers), 0) - 1) < len(quests):
        raise Refusal("They have no quest of that number")
    elif word == DROP:
        text = quests.pop(at).text
    else:
        quests[at] = (
            quests[at].but(text=text) if word == REWORD else quests[at].but(done=word == DONE)
        )
        text = quests[at].text
    turn.update_party(quests=quests)
    turn.say(sentence(f"{_LEADS.get(word, 'New quest')}: {text}"), Kind.NOTE)
