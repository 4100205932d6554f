"""Opening a file: a campaign of our own, or any map that can be imported."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from hexdesk.base.errors import FileProblem, Refusal, first_complaint
from hexdesk.base.limits import MAX_FILE_BYTES, MAX_SIDE
from hexdesk.base.memory import collector_paused
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex, Ints, to_arrays
from hexdesk.rules.engine import game_named
from hexdesk.rules.state import Evening, Held, Play
from hexdesk.sight.hextable import HexTable, pack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Knowledge
from hexdesk.storage import migrations
from hexdesk.storage.journal import read_journal
from hexdesk.storage.schema import (
    FORMAT_VERSION,
    JOURNAL,
    PICTURES,
    SUFFIX,
    EveningFile,
    KnowledgeFile,
    Manifest,
    PlayFile,
    ProgressFile,
    WorldFile,
)
from hexdesk.world.world import Layer, World

if TYPE_CHECKING:
    from hexdesk.formats.presumed_secrets import PresumedSecrets

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass
class Opened:
    campaign: Campaign
    imported: bool = False
    skipped: list[str] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)
    presumed: "PresumedSecrets | None" = None


class TooNew(FileProblem):
    """Nothing is wrong with the file, so no backup should be offered in its place."""


class _Newer(Exception):
    pass


class _Damage(Exception):
    pass


def open_file(path: Path, reading: str | None = None) -> Opened:
    if is_campaign(path):
        return Opened(load_campaign(path))
    from hexdesk.formats.registry import import_map  # here, to keep importers out of most launches
    from hexdesk.storage.room import check_import

    sources: set[Path] = set()
    with collector_paused(), recording_sources(sources):
        result = import_map(path, reading)
    campaign = Campaign(result.world)
    campaign.sources = sources
    with _refusing(path):
        check_import(campaign)
    return Opened(campaign, True, result.skipped, result.readings, result.presumed)


def is_campaign(path: Path) -> bool:
    """By its name, or else by its contents: a campaign keeps opening after it is renamed."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return {"manifest.json", "world.json"} <= set(archive.namelist())
    except (OSError, *ZIP_ERRORS):
        return False


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileProblem(path, error) from error
    except _Newer as newer:
        raise TooNew(path, str(newer)) from newer
    except Refusal as refusal:
        raise FileProblem(path, str(refusal)) from refusal
    except _Damage as damage:
        raise FileProblem(path, f"the campaign is damaged: {damage}") from damage


def load_campaign(path: Path) -> Campaign:
    with _refusing(path), path.open("rb") as stream:
        if (start := stream.read(2)) != b"PK":
            raise Refusal("this is not a hexdesk campaign" if start else "the file is empty")
        try:
            with zipfile.ZipFile(stream) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                    limit = MAX_FILE_BYTES >> 20
                    raise Refusal(f"it unpacks to more than the limit of {limit} MB")
                campaign = _Reader(partial(_unpacked, archive)).campaign()
                campaign.sources.add(path.absolute())
                return campaign
        except (OSError, *ZIP_ERRORS) as error:
            raise _Damage(f"it is cut short or its contents are corrupt ({error})") from error


def campaign_of(members: Mapping[str, bytes], origin: Path) -> Campaign:
    """From members that never were in an archive. They are checked like a file's."""
    with _refusing(origin):
        return _Reader(members.__getitem__).campaign()


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    # Only these two can be stopped in the middle of a bomb.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"{name} is packed by a method other than Deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # bounded, whatever the data unpacks to


class _Reader:
    def __init__(self, member: Callable[[str], bytes]) -> None:
        self._member = member

    @collector_paused()
    def campaign(self) -> Campaign:
        try:
            manifest = Manifest.model_validate_json(self._read("manifest.json"))
        except (_Damage, ValidationError) as error:
            raise Refusal("this is a zip archive, but not a hexdesk campaign") from error
        if manifest.version > FORMAT_VERSION:
            raise _Newer(
                f"it was saved by a newer version ({manifest.written_by[:60]}, file format "
                f"{manifest.version}); update hexdesk to open it"
            )
        older = manifest.version < FORMAT_VERSION
        try:
            if older:
                self._migrate(manifest.version)
            world = self._world()
            campaign = Campaign(world, self._play(world))
        except ValidationError as error:
            raise _Damage(first_complaint(error)) from error
        if older:
            migrations.complete(campaign)
        world.pictures = {key: self._read(PICTURES + key) for key in campaign.pictures_in_use()}
        return campaign

    def _migrate(self, version: int) -> None:
        try:
            self._member = migrations.migrated(_Reader(self._member)._read, version)
        except ValidationError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise _Damage(f"it is not laid out as file format {version} is ({error})") from error

    def _read(self, name: str) -> bytes:
        try:
            return self._member(name)
        except KeyError:
            raise _Damage(f"{name} is missing") from None

    def _array(self, name: str, dtype: Any, shape: tuple[int, int]) -> NDArray[Any]:
        data = self._read(name)
        try:
            return np.frombuffer(data, dtype).reshape(shape).copy()
        except ValueError:
            raise _Damage(f"{name} has the wrong size") from None

    def _world(self) -> World:
        content = WorldFile.model_validate_json(self._read("world.json"))
        grid = content.grid.within_limits()
        layers = {
            layer: self._array(f"layers/{layer}.bin", layer.dtype, grid.shape)
            for layer in Layer
            if layer in content.layers
        }
        for layer, things in ((Layer.TERRAIN, content.terrains), (Layer.REGION, content.regions)):
            defined = np.zeros(1 << 16, bool)
            defined[[0, *things]] = True
            cells = layers.get(layer)
            # Ids mostly run without a gap, and only those past the first gap need looking up.
            if cells is not None and not defined[cells[cells >= int(defined.argmin())]].all():
                raise _Damage(f"a hex has a {layer} that the file does not define")
        world = World(
            grid,
            content.terrains,
            layers=layers,
            sites=content.sites,
            paths=content.paths,
            labels=content.labels,
            regions=content.regions,
            key=dict(content.key),
            tables=content.tables,
            settings=content.settings,
        )
        _check_near(world, "a site", *to_arrays(site.hex for site in content.sites.values()))
        return world

    def _play(self, world: World) -> Play:
        content = PlayFile.model_validate_json(self._read("play.json"))
        for game in content.house_rules:
            game_named(game).rules(content.house_rules)
        current = self._progress("current", content.current, world)
        return Play(
            journey=current.journey,
            party=content.party,
            frame=content.frame,
            recap_words=content.recap_words,
            house_rules=content.house_rules,
            knowledge=current.knowledge,
            journal=read_journal(self._read(JOURNAL), content.journal_digest),
            held=self._progress("held", content.held, world) if content.held else None,
            evening=self._evening("evening", content.evening, world),
            next_evening=self._evening("next_evening", content.next_evening, world),
        )

    def _progress(self, folder: str, content: ProgressFile, world: World) -> Held:
        journey = None
        believed: list[Hex] = []
        if content.journey:
            game = game_named(str(content.journey.get("game")))
            journey = game.journey_model.model_validate(content.journey)
            _check_near(world, "the party", *to_arrays([journey.hex]))
            believed = [journey.believed, *(footfall.hex for footfall in journey.trail)]
        return Held(self._knowledge(folder, content, world, believed), journey)

    def _evening(self, folder: str, content: EveningFile | None, world: World) -> Evening | None:
        if content is None:
            return None
        believed = [content.start.hex] if content.start else []
        knowledge = self._knowledge(folder, content, world, believed)
        return Evening(knowledge, content.start, content.seed, content.last_step_at)

    def _knowledge(
        self, folder: str, content: KnowledgeFile, world: World, believed: list[Hex]
    ) -> Knowledge:
        astray = [*believed, *(place for place, _ in content.rumours)]
        astray += (finding.place for finding in (*content.found.values(), *content.cues.values()))

        q, r, state = self._array(f"{folder}/known.bin", "<i4", (3, -1)).astype(np.int64)
        chart = self._array(f"{folder}/chart.bin", "<i4", (5, -1)).astype(np.int64)
        _check_near(world, "a known hex", np.append(q, chart[2]), np.append(r, chart[3]))
        for across, down in (chart[:2], to_arrays(astray)):
            _check_near(world, "part of the players' map", across, down, margin=MAX_SIDE)
        if not (chart[4] & LEVEL_MASK).all():
            raise _Damage("the players' map shows an unknown hex")
        drawn = pack(chart[2], chart[3]) << LEVEL_BITS | chart[4] & LEVEL_MASK
        knowledge = Knowledge(
            known=HexTable(pack(q, r), state), chart=HexTable(pack(chart[0], chart[1]), drawn)
        )
        for name, table in knowledge.tables.items():
            if name not in ("known", "chart"):
                q, r, looks = self._array(f"{folder}/{name}.bin", "<i8", (3, -1))
                owner = knowledge.known if name.startswith("seen") else knowledge.chart
                if not owner.get(keys := pack(q, r)).all():
                    raise _Damage("the party remembers a hex that it does not know")
                table.share(HexTable(keys, looks))
        for name, store in knowledge.stores.items():
            store.put_many(dict(getattr(content, name))).apply()
        # A new thing must not take the id of one that is gone but remembered.
        world.sites.reserve([*knowledge.found, *knowledge.cues])
        for name in ("labels", "terrains", "regions"):
            getattr(world, name).reserve(knowledge.stores[name])
        return knowledge


def _check_near(world: World, what: str, q: Ints, r: Ints, *, margin: int = 0) -> None:
    allowed = Grid.covering(world.grid, world.grid.area.grown(margin))
    if not allowed.indices(q, r)[1].all():
        raise _Damage(f"{what} lies off the map")
