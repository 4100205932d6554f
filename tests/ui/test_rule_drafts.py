"""The editor's drafts and sentences, with no window."""

import random

import pytest

from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.definitions import revise_definition
from hexdesk.rules.defined.parts import ChangeNumber
from hexdesk.rules.defined.vocabulary import every_part
from hexdesk.rules.engine import game_named
from hexdesk.rules.journal import Step
from hexdesk.ui.games.draft import COLUMNS, Draft
from hexdesk.ui.games.wording.chapters import CHAPTERS, chapter_of
from tests.random_games import random_definition
from tests.support import even_world

FROM_MAP = {"tables": ["Rumours"], "region": ["The Weald"]}


def blanks(draft, chapter, held=()):
    return [blank for line in chapter.lines(draft, FROM_MAP, held) for blank in line.blanks]


def runs(picks):
    for pick in filter(None, picks):
        yield from runs(pick.more) if pick.more else filter(None, [pick.run])


def draft_of(definition):
    return Draft(definition, definition)


def test_every_field_of_the_model_has_a_blank():
    fields, reached = set(), set()
    for definition in map(random_definition, range(8)):
        oil = definition.stocks[0].but(name="Tar", when="an action is done", action="dig")
        definition = definition.but(stocks=(*definition.stocks, oil))
        draft, models = draft_of(definition), {at: type(it) for at, it in every_part(definition)}
        fields |= {(model, name) for model in models.values() for name in model.model_fields}
        for path, model in models.items():
            for name in model.model_fields:
                if (model, name) not in reached and name != "id":  # which comes from the title
                    field = (*path, name)
                    shown = blanks(draft, chapter_of(field), field)
                    reached |= {(model, name) for at in shown if at.path[: len(field)] == field}
    assert {name for _, name in fields - reached} == {"id"}


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_picked_or_typed_can_be_shown_and_undone(seed):
    rng, definition = random.Random(seed), random_definition(seed)
    draft = draft_of(definition)
    for _ in range(120):
        chapter = rng.choice(CHAPTERS)
        blank, held = rng.choice(blanks(draft, chapter)), None
        if blank.typed:
            blank.typed(rng.choice(("", " ", "2", "1,5", "d6", "Oil", "a.b", "1e999", "{é} (s)")))
        elif offered := list(runs(blank.menu())):
            held = rng.choice(offered)()
        assert blanks(draft, chapter, held or blank.path)
        assert draft.now.definition or draft.now.mistakes
    while draft.past:
        draft.undo()
    assert not draft.changed


def test_a_name_that_clashes_for_a_while_takes_nothing_from_the_other():
    draft = draft_of(game_named("5e").definition)
    name = ("stocks", 0, "name")
    for text in ("", "Water", "Bread"):
        draft.change({name: text})
        assert bool(draft.now.mistakes) == (text != "Bread")
    assert draft.now.definition.checks[6].only[1].none_of == ("Bread", "Water")
    assert draft.now.renames == {("number", "food"): "Bread"}


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ((*COLUMNS, 1, "name"), "Lost", "already in use"),
        ((*COLUMNS, 1, "name"), "a.b", "leave out full stops"),
        (("cost", "classes", 2, "numbers", 1), "x", "should be a number"),
    ],
)
def test_a_mistake_in_the_numbers_of_the_ground_is_at_its_own_blank(path, text, cause):
    draft = draft_of(game_named("old-school").definition)
    draft.change({path: text})
    assert draft.now.mistakes[0].path == path
    assert cause in draft.now.mistakes[0].cause


@pytest.mark.parametrize("seed", range(4))
def test_with_everything_renamed_on_the_way_a_journey_goes_just_as_it_would_have(seed):
    def travelled(rename):
        rng, seen = random.Random(seed), []
        campaign, draft = Campaign(even_world("plains")), draft_of(random_definition(seed))
        for path, part in every_part(draft.saved):
            if isinstance(
                part, ChangeNumber
            ):  # or its dice would go by the name of what it changes
                draft.change({(*path, "die"): "amount"})
        campaign.edit("game", revise_definition(campaign, draft.now.definition, {}))
        campaign.step(start_step(draft.saved.id, campaign.world.grid.parse("1616"), seed))
        for count in range(20):
            if rename and count % 4 == 3:
                rename_all(draft := draft_of(campaign.now.game.definition))
                edits = revise_definition(campaign, draft.now.definition, draft.now.renames)
                campaign.edit("rename", edits)
            now, step = campaign.now, Step(verb="go", direction=rng.randint(1, 6))
            if count % 3 == 0 and (questions := now.game.questions(now)):
                step = questions[0].answers[0].step
            else:
                step = now.game.before_route_move(now, step) or step
            campaign.step(step)
            report, journey = now.game.report(campaign.now, None), campaign.play.journey
            seen.append([list(report[at].values()) for at in ("stocks", "tracks")])
            seen.append((journey.hex, journey.day, journey.hour, len(journey.decisions)))
        return seen

    def rename_all(draft):
        for path, part in every_part(draft.saved):
            for field in ("name", "word", "asks"):
                if old := getattr(part, field, ""):
                    draft.change({(*path, field): f"x{old}"})
        draft.change({(*COLUMNS, 0, "name"): "x" + draft.now.at((*COLUMNS, 0, "name"))})
        assert not draft.now.mistakes

    assert travelled(rename=True) == travelled(rename=False)
