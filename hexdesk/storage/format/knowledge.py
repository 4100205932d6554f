"""What one party knows of one map, as members of an archive.

Nearly all of their map is what they last saw, in its true place, so only the rest is written.
"""

from collections.abc import Iterator

import numpy as np

from hexdesk.base.limits import MAX_SIDE
from hexdesk.grid.hexes import to_arrays
from hexdesk.sight.hextable import HexTable, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Knowledge
from hexdesk.storage.format.archive import Damage, Member, Members
from hexdesk.storage.format.maps import check_near
from hexdesk.storage.format.schema import KNOWLEDGE, KnowledgeFile, as_field, as_items
from hexdesk.world.changes import Transaction
from hexdesk.world.world import World

# Tables that have a value for each known hex, and the type that it is written as.
_COLUMNS = {"known": "<u2", "seen-at": "<u4", "seen-land": "<i8"}
_COVERED = "covered.bin"  # written only for a party that has veered
_STRANDS = "strands.bin"  # likewise, for one that has seen any


def knowledge_members(knowledge: Knowledge) -> Iterator[Member]:
    stores = {name: as_field(name, store.ordered()) for name, store in knowledge.stores.items()}
    yield KNOWLEDGE, KnowledgeFile.model_construct(**stores).model_dump_json(exclude_defaults=True)
    yield from table_members(knowledge)


def table_members(knowledge: Knowledge) -> Iterator[Member]:
    keys, paths = knowledge.known.keys, knowledge.seen.paths
    yield "hexes.bin", keys.astype("<u4").tobytes()
    for name, dtype in _COLUMNS.items():
        yield f"{name}.bin", knowledge.tables[name].get(keys).astype(dtype).tobytes()
    yield "seen-paths.bin", np.array([paths.keys, paths.values], "<i8").tobytes()
    sketched = knowledge.sketch.land.keys
    sketch = knowledge.sketch.get(sketched)
    yield "sketch.bin", np.array([sketched, sketch.land, sketch.paths], "<i8").tobytes()
    pairs = knowledge.drawn_and_true()
    places = np.unique(np.concatenate([drawn.differing(true) for drawn, true in pairs]))
    rows = places, *(drawn.get(places) for drawn, _ in pairs)
    yield "displaced.bin", np.array(rows, "<i8").tobytes()
    if len(places := knowledge.covered.differing(knowledge.truly_covered)):
        yield _COVERED, np.array([places, knowledge.covered.get(places)], "<i8").tobytes()
    tables = _strand_tables(knowledge)
    if len(places := np.unique(np.concatenate([table.keys for table in tables]))):
        yield _STRANDS, np.array([places, *(at.get(places) for at in tables)], "<i8").tobytes()


def _strand_tables(knowledge: Knowledge) -> list[HexTable]:
    return [looks.strands for looks in (knowledge.seen, knowledge.drawn, knowledge.sketch)]


def read_knowledge(members: Members, world: World) -> Knowledge:
    content, knowledge = KnowledgeFile.model_validate_json(members.read(KNOWLEDGE)), Knowledge()
    for name, store in knowledge.stores.items():
        store.put_many(as_items(name, getattr(content, name))).apply()
    keys = members.array("hexes.bin", "<u4", (-1,)).astype(np.int64)
    for name, dtype in _COLUMNS.items():
        values = members.array(f"{name}.bin", dtype, keys.shape).astype(np.int64)
        knowledge.tables[name].share(HexTable(keys, values))
    knowledge.seen.paths.share(HexTable(*members.array("seen-paths.bin", "<i8", (2, -1))))
    sketched, land, paths = members.array("sketch.bin", "<i8", (3, -1))
    knowledge.sketch.land.share(HexTable(sketched, land))
    knowledge.sketch.paths.share(HexTable(sketched, paths))
    places, *columns = members.array("displaced.bin", "<i8", (4, -1))
    for (drawn, true), values in zip(knowledge.drawn_and_true(), columns, strict=True):
        drawn.share(true)
        Transaction().apply(drawn.set(places, values))
    knowledge.covered.share(knowledge.truly_covered)
    if _COVERED in members:
        places, values = members.array(_COVERED, "<i8", (2, -1))
        Transaction().apply(knowledge.covered.set(places, values & 0xFFFF))
    if _STRANDS in members:
        places, *columns = members.array(_STRANDS, "<i8", (4, -1))
        for table, digests in zip(_strand_tables(knowledge), columns, strict=True):
            table.share(HexTable(places, digests))
    check_knowledge(knowledge, world)
    return knowledge


def check_knowledge(knowledge: Knowledge, world: World) -> None:
    chart = knowledge.chart
    for keys in (knowledge.known.keys, knowledge.sketch.land.keys, chart.values >> LEVEL_BITS):
        check_near(world, "a known hex", *unpack(keys))
    findings = *knowledge.found.values(), *knowledge.cues.values(), *knowledge.movers.values()
    noted = (place for note in knowledge.notes.values() for place in (note.hex, note.place))
    marks = to_arrays([*knowledge.rumours, *noted, *(finding.place for finding in findings)])
    for hexes in (unpack(chart.keys), marks):
        check_near(world, "part of the players' map", *hexes, margin=MAX_SIDE)
    if not (chart.values & LEVEL_MASK).all():
        raise Damage("the players' map shows an unknown hex")
    for looks, owner in ((knowledge.seen, knowledge.known), (knowledge.drawn, chart)):
        if not all(owner.get(table.keys).all() for table in vars(looks).values()):
            raise Damage("the party remembers a hex that it does not know")
