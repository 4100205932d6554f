"""Saving a campaign. The same campaign always gives the same bytes."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hexdesk import __version__
from hexdesk.base.errors import FileProblem
from hexdesk.base.files import atomic_write
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.state import Evening, Held, Play
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Knowledge
from hexdesk.storage.journal import digest, journal_lines
from hexdesk.storage.schema import (
    FORMAT_VERSION,
    JOURNAL,
    KNOWLEDGE_FOLDERS,
    PICTURES,
    WORLD_STORES,
    EveningFile,
    KnowledgeFile,
    Manifest,
    PlayFile,
    ProgressFile,
    WorldFile,
)
from hexdesk.storage.stamps import archive_stamp
from hexdesk.world.world import Layer, World

Member = tuple[str, bytes | str]


def save_campaign(campaign: Campaign, path: Path) -> str:
    """Returns the stamp of what it wrote."""
    campaign.commit()
    contents = list(members(campaign))
    if sum(len(data) for _, data in contents) > MAX_FILE_BYTES:  # it could never be opened again
        raise FileProblem(path, f"a campaign and its pictures may take {MAX_FILE_BYTES >> 20} MB")
    return write_archive(path, contents)


def write_archive(path: Path, contents: Iterable[Member]) -> str:
    with atomic_write(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, data in contents:
            method = zipfile.ZIP_STORED if name.startswith(PICTURES) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=1)
        return archive_stamp(archive)


def members(campaign: Campaign) -> Iterator[Member]:
    yield "manifest.json", manifest().model_dump_json()
    yield from _world_members(campaign.world)
    for key in campaign.pictures_in_use():
        yield f"{PICTURES}{key}", campaign.world.pictures[key]
    yield from _play_members(campaign.play)


def manifest() -> Manifest:
    return Manifest(format="hexdesk", version=FORMAT_VERSION, written_by=f"hexdesk {__version__}")


def as_field(name: str, items: Mapping[Any, Any]) -> Any:
    """A store's items in the shape that the JSON field of this name has."""
    if name == "tables":
        return list(items.values())
    return list(items.items()) if name in ("key", "rumours") else items


def world_outline(world: World, layers: Iterable[Layer]) -> WorldFile:
    """With its stores left empty."""
    return WorldFile.model_construct(
        grid=world.grid,
        layers=[layer.value for layer in layers],
        settings=world.settings,
        **{name: as_field(name, {}) for name in WORLD_STORES},
    )


def play_outline(play: Play) -> PlayFile:
    """With the stores of its knowledge left empty."""
    empty = {name: as_field(name, {}) for name in KnowledgeFile.model_fields}

    def progress(of: Play | Held) -> ProgressFile:
        journey = of.journey.model_dump(mode="json") if of.journey else None
        return ProgressFile.model_construct(journey=journey, **empty)

    def evening(of: Evening | None) -> EveningFile | None:
        if of is None:
            return None
        return EveningFile.model_construct(
            start=of.start, seed=of.seed, last_step_at=of.last_step_at, **empty
        )

    return PlayFile.model_construct(
        party=play.party,
        frame=play.frame,
        recap_words=play.recap_words,
        house_rules=dict(sorted(play.house_rules.items())),
        current=progress(play),
        held=progress(play.held) if play.held else None,
        evening=evening(play.evening),
        next_evening=evening(play.next_evening),
    )


def knowledge_by_folder(play: Play) -> dict[str, Knowledge]:
    records = zip(
        KNOWLEDGE_FOLDERS, (play, play.held, play.evening, play.next_evening), strict=True
    )
    return {folder: record.knowledge for folder, record in records if record}


def _world_members(world: World) -> Iterator[Member]:
    used = {layer: cells for layer, cells in world.layers.items() if (cells != layer.blank).any()}
    stores = {name: as_field(name, getattr(world, name).ordered()) for name in WORLD_STORES}
    content = world_outline(world, used).model_copy(update=stores)
    yield "world.json", content.model_dump_json(exclude_defaults=True)
    for layer, cells in used.items():
        yield f"layers/{layer}.bin", cells.tobytes()


def _play_members(play: Play) -> Iterator[Member]:
    journal = journal_lines(entry for _, entry in sorted(play.journal.snapshot().items()))
    outline, memories = play_outline(play), knowledge_by_folder(play)
    filled: dict[str, Any] = {"journal_digest": digest(journal)}
    for folder, knowledge in memories.items():
        stores = {name: as_field(name, at.ordered()) for name, at in knowledge.stores.items()}
        filled[folder] = getattr(outline, folder).model_copy(update=stores)
    yield "play.json", outline.model_copy(update=filled).model_dump_json(exclude_defaults=True)
    yield JOURNAL, journal
    for folder, knowledge in memories.items():
        yield from table_members(folder, knowledge)


def table_members(folder: str, knowledge: Knowledge) -> Iterator[tuple[str, bytes]]:
    known, chart = knowledge.known, knowledge.chart
    drawn = *unpack(chart.values >> LEVEL_BITS), chart.values & LEVEL_MASK
    tables = {"known": (*unpack(known.keys), known.values), "chart": (*unpack(chart.keys), *drawn)}
    for name, columns in tables.items():
        yield f"{folder}/{name}.bin", np.array(columns, "<i4").tobytes()
    for name, table in knowledge.tables.items():
        if name not in tables:
            columns = *unpack(table.keys), table.values
            yield f"{folder}/{name}.bin", np.array(columns, "<i8").tobytes()
