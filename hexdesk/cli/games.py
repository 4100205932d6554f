"""`hexdesk game`: list the games, write one's definition to a file, or try it for a week."""

import json
from argparse import Namespace

from hexdesk.base.errors import Refusal
from hexdesk.cli.focus import open_any, turn_to
from hexdesk.rules.engine import all_games, game_named
from hexdesk.storage.guard import make_way


def game(options: Namespace) -> None:
    from hexdesk.formats.definitions import write_definition
    from hexdesk.rules.defined.game import DefinedGame
    from hexdesk.rules.defined.trial import try_a_week

    campaign = open_any(options.file).campaign
    turn_to(campaign, options)
    if options.game is None:
        games = all_games(campaign.definitions).values()
        print(json.dumps({each.id: {"title": each.title, "credit": each.credit} for each in games}))
        return
    found = game_named(options.game.lower(), campaign.definitions)
    if not isinstance(found, DefinedGame):
        raise Refusal(f"{found.title} has no definition; its numbers are house rules")
    if options.out:
        make_way(options.out, campaign)
        write_definition(found.definition, options.out)
    else:
        trial = try_a_week(campaign, found.definition, campaign.map_id, campaign.party_id)
        print(json.dumps({**trial._asdict(), "text": trial.lines()}))
