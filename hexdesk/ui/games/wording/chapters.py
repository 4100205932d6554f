"""The chapters of a game's rulebook, and the few that are only settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, get_args

from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.rules.encounter_rules import Reaction
from hexdesk.ui.games.draft import Draft
from hexdesk.ui.games.wording import rule_chapters, travel_chapters
from hexdesk.ui.games.wording.lines import Pick, Picks, RuleLine
from hexdesk.ui.games.wording.parts import DraftPart, fresh
from hexdesk.ui.games.wording.writer import SentenceWriter
from hexdesk.world.things import Family


class RuleChapter(NamedTuple):
    """It words some `fields` of a definition."""

    title: str
    fields: tuple[str, ...]
    write: Callable[[SentenceWriter, DraftPart], None]

    def lines(
        self, draft: Draft, from_map: Mapping[str, Sequence[str]], held: FieldPath = ()
    ) -> list[RuleLine]:
        page = SentenceWriter(draft, from_map, held)
        self.write(page, DraftPart(draft, Definition))
        first, last = page.lines[0], page.lines[-1]
        if last.style == "add" and any(line.style == "title" for line in page.lines):
            # The end of such a chapter may be a long way down.
            first.adders += (replace(at, path=("top", *at.path)) for at in last.adders)
        return page.lines


def _about(page: SentenceWriter, game: DraftPart) -> None:
    note = "Click or Tab to anything that is tinted, to change it. Each + adds to the rules."
    page.heading("About", note)
    page.line("title")
    page.field(game, "title")
    page.line(words="In a line: ")
    page.field(game, "blurb", "what sets it apart")
    page.line(words="Credit, shown where a game is chosen:")
    page.line()
    page.field(game, "credit", "Whose rules these are, and their licence").kind = "long"


def _meetings(page: SentenceWriter, game: DraftPart) -> None:
    rules = game.part("meetings")
    page.heading(
        "Meetings", "What is rolled once something is met. Dice that are left empty are not."
    )
    page.line()
    page.write(rules, "Each side is surprised on {surprise_on} or less of a d{surprise_die}.")
    page.line()
    page.write(rules, "They meet at {distance:no roll} {unit}, ")
    page.write(rules, "or with surprise at {distance_with_surprise:the same}.")
    path, own = (*rules.path, "distance_by_terrain"), rules["distance_by_terrain"]

    def set_distance(family: str, dice: str) -> FieldPath:
        page.draft.change({(*path, family): dice})
        return (*path, family)

    families = [at for at in get_args(Family) if own.get(at) or page.held == (*path, at)]
    for family in families:
        page.line(depth=1, words=f"In {family} terrain, it is ")
        remove = Pick("Remove this distance", partial(set_distance, family, ""))
        page.margin((*path, family, ""), "distance", partial(list, [remove]))
        page.typed((*path, family), f"Distance in {family}")
        page.put(f" {rules['unit']}.")
    others = (at for at in get_args(Family) if at not in families)
    picks: Picks = [Pick(at, partial(set_distance, at, rules["distance"])) for at in others]
    page.line("add", 1)
    page.adder(rules, "distance_by_terrain", "distance in a terrain", lambda: picks)
    page.line()
    page.write(rules, "For their reaction, roll {reaction_dice:no roll}.")
    for reaction in page.each(rules, "reactions", "reaction", depth=1):
        page.write(reaction, "Up to {up_to}, they are {text:what}.")
    page.add_line(rules, "reactions", "reaction", lambda: fresh(Reaction, up_to=13), 1)


def _sight(page: SentenceWriter, game: DraftPart) -> None:
    sight = game.part("sight")
    page.heading("Sight")
    page.line(words="The fog opens ")
    page.either(
        game, "radius", "by lines of sight", "within", " {radius} hex(es), or by sight at 0", "1"
    )
    page.put(".")
    for template in (
        "The horizon is {horizon} hex(es) away.",
        "Each {feet_per_hex} feet of height adds a hex of sight.",
        "A climbed tree is {tree} feet high.",
        "Smoke and light carry like a landmark of {cue_height} feet.",
        "At night, lights are seen {lights_at_night:only in their own hex|as far as by day}.",
        "From open ground they {glimpse_neighbours:need not|always} glimpse the six neighbours.",
    ):
        page.line()
        page.write(sight, template)


CHAPTERS = (
    RuleChapter("About", ("id", "title", "blurb", "credit"), _about),
    RuleChapter("The day", ("clock",), travel_chapters.day),
    RuleChapter("Travel", ("cost",), travel_chapters.travel),
    RuleChapter("Weather", ("weather",), travel_chapters.weather),
    RuleChapter("Supplies", ("stocks",), rule_chapters.supplies),
    RuleChapter("Tracks", ("tracks",), rule_chapters.tracks),
    RuleChapter("Actions", ("actions",), rule_chapters.actions),
    RuleChapter("Checks", ("checks",), rule_chapters.checks),
    RuleChapter("Tables", ("tables",), rule_chapters.tables),
    RuleChapter("Meetings", ("meetings",), _meetings),
    RuleChapter("Sight", ("sight", "radius"), _sight),
)


def chapter_of(path: FieldPath) -> RuleChapter:
    return next((at for at in CHAPTERS if path[:1] and path[0] in at.fields), CHAPTERS[0])
