"""Writing a whole campaign as members of an archive.

The first map lies in the file itself. Every other map, and each record of what a party knows of a
map, is a part: an archive of its own, which is read when it is wanted and else saved as it was.
"""

from collections.abc import Callable, Iterator
from typing import Any

from hexdesk import __version__
from hexdesk.base.checkpoints import checkpoint
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.state import RECORDS, Evening, Held, Play
from hexdesk.sight.knowledge import Knowledge
from hexdesk.storage.format.archive import (
    PICTURES,
    Member,
    packed_part,
    part_name,
)
from hexdesk.storage.format.journal import digest, journal_lines
from hexdesk.storage.format.knowledge import knowledge_members
from hexdesk.storage.format.maps import world_members
from hexdesk.storage.format.schema import (
    BUILT,
    CAMPAIGN,
    FORMAT_VERSION,
    JOURNAL,
    MANIFEST,
    ContentsFile,
    EveningFile,
    Manifest,
    PartFile,
    PlayFile,
    ProgressFile,
    as_field,
)
from hexdesk.world.index import saved_index
from hexdesk.world.lazy import Packed
from hexdesk.world.store import Store
from hexdesk.world.world import World

Part = World | Knowledge
# Stores a part that has been read, under a name of its choice, and describes it.
StorePart = Callable[[Part], PartFile]


PLAY_VALUES = [name for name in PlayFile.model_fields if name not in RECORDS]


def manifest() -> Manifest:
    return Manifest(format="hexdesk", version=FORMAT_VERSION, written_by=f"hexdesk {__version__}")


def _saved_by_name(campaign: Campaign) -> dict[str, Any]:
    return {
        name: getattr(campaign, name) for name in ContentsFile.model_fields if name not in BUILT
    }


def campaign_stores(campaign: Campaign) -> dict[str, Store[Any, Any]]:
    return {name: at for name, at in _saved_by_name(campaign).items() if isinstance(at, Store)}


def campaign_outline(
    campaign: Campaign, store: StorePart, keep: Callable[[Packed[Any]], object]
) -> ContentsFile:
    """With its stores left empty. `keep` is given each part that has not been read."""

    def described(part: Part | Packed[Any]) -> PartFile:
        if not isinstance(part, Packed):
            return store(part)
        keep(part)
        return PartFile.model_construct(
            name=part.name, pictures=part.pictures, last_ids=part.last_ids, index=part.index
        )

    def known(record: Play | Held | Evening) -> dict[int, PartFile]:
        held = record.knowledge.as_held().items()
        return {key: described(at) for key, at in held if isinstance(at, Packed) or not at.empty}

    def progress(of: Play | Held) -> ProgressFile:
        supplies = of.supplies if isinstance(of, Held) else ""
        return ProgressFile.model_construct(
            journey=of.journey, knowledge=known(of), supplies=supplies
        )

    def evening(of: Evening) -> EveningFile:
        return EveningFile.model_construct(**{**vars(of), "knowledge": known(of)})

    def party(play: Play) -> PlayFile:
        return PlayFile.model_construct(
            current=progress(play),
            held=progress(play.held) if play.held else None,
            evening=evening(play.evening) if play.evening else None,
            next_evening=evening(play.next_evening) if play.next_evening else None,
            **{name: _in_order(getattr(play, name)) for name in PLAY_VALUES},
        )

    _, *others = campaign.worlds.as_held().items()
    return ContentsFile.model_construct(
        worlds={key: described(world) for key, world in others},
        parties={key: party(play) for key, play in campaign.parties.ordered().items()},
        **{
            name: as_field(name, {}) if isinstance(value, Store) else _in_order(value)
            for name, value in _saved_by_name(campaign).items()
        },
    )


def _in_order(value: Any) -> Any:
    """Undo may change the order of a dict, and must not change the file."""
    return dict(sorted(value.items())) if isinstance(value, dict) else value


def campaign_members(campaign: Campaign) -> Iterator[Member]:
    parts: dict[str, bytes] = {}

    def store(part: Part) -> PartFile:
        checkpoint()
        data = packed_part(
            world_members(part) if isinstance(part, World) else knowledge_members(part)
        )
        parts[name := part_name(data)] = data
        pictures = tuple(part.pictures_in_use())
        index = saved_index(part) if isinstance(part, World) else ""
        return PartFile.model_construct(
            name=name, pictures=pictures, last_ids=part.last_ids(), index=index
        )

    first = campaign.worlds[min(campaign.maps)]
    outline = campaign_outline(campaign, store, lambda at: parts.setdefault(at.name, at.data))
    journal = journal_lines(entry for _, entry in sorted(campaign.journal.snapshot().items()))
    filled = {name: as_field(name, at.ordered()) for name, at in campaign_stores(campaign).items()}
    content = outline.model_copy(update={**filled, "journal_digest": digest(journal)})
    yield MANIFEST, manifest().model_dump_json()
    yield CAMPAIGN, content.model_dump_json(exclude_defaults=True)
    yield from world_members(first)
    yield JOURNAL, journal
    yield from sorted(parts.items())
    for key in campaign.pictures_in_use():
        yield f"{PICTURES}{key}", campaign.pictures[key]
