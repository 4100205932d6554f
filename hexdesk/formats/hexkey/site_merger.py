"""Joining a key's sites and notes with those that the map has."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from hexdesk.base.limits import MAX_TAGS
from hexdesk.formats.hexkey import cells
from hexdesk.formats.hexkey.entry import KeyEntry, PlacedEntry
from hexdesk.formats.hexkey.secrecy import strictest
from hexdesk.formats.hexkey.sheet import KeySheet
from hexdesk.grid.hexes import Hex
from hexdesk.world.catalogue import players_title
from hexdesk.world.changes import Edit
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World

_Name = tuple[Hex, tuple[str, str]]
_Spot = tuple[int, int]  # a sextant, and which of the namesakes in it


class RowEffect(NamedTuple):
    """What one row does."""

    what: Literal["new site", "changed site", "notes", ""]
    site_ids: list[int]
    notes: list[str]


class _Notes:
    """Notes that only grow, and by nothing that they hold already."""

    __slots__ = ("_lines", "_parts")

    def __init__(self, old: str) -> None:
        self._parts = [old] if old else []
        self._lines: set[str] | None = None

    def add(self, additions: list[str]) -> bool:
        grew = False
        for addition in additions:
            if self._parts:
                self._lines = self._lines or set(self._parts[0].split("\n"))
                lines = set(addition.split("\n"))
                if lines <= self._lines:
                    continue
                if self._lines <= lines:  # the same notes, with more written in
                    self._parts.clear()
                self._lines |= lines
            self._parts.append(addition)
            grew = True
        return grew

    def __str__(self) -> str:
        return "\n".join(self._parts)


class SiteMerger:
    """Matches entries with the map's sites, and makes the edits. Notes and tags only grow."""

    def __init__(self, world: World, sheet: KeySheet, free_names: Visibility | None) -> None:
        self._world, self._sheet, self._free_names = world, sheet, free_names
        self.effects: dict[int, RowEffect] = {}  # by row
        self.sites: dict[int, Site] = {}  # those that the key names, new or changed
        self._fields: dict[int, dict[str, Any]] = {}
        self._notes: dict[int | Hex, _Notes] = {}
        self._stated: set[int] = set()  # sites whose visibility is not open to a later row
        self._spots: dict[_Name, dict[_Spot, int]] = {}
        self._indexed: set[Hex] = set()
        self._keyed: set[tuple[_Name, int | None]] = set()
        self._next_id = world.sites.next_id()

    def edits(self, keyed: list[PlacedEntry], marked: Mapping[int, int]) -> list[Edit]:
        """`marked` gives, by row, the site that a row's number stands for on the map."""
        world = self._world
        tags: dict[Hex, tuple[str, ...]] = {}
        for _, place, entry in keyed:
            self._keyed.update((_name(place, name, entry), entry.sextant) for name in entry.names)
        for row, place, entry in keyed:
            if entry.names:
                self._record(row, self._merge_sites(row, place, entry, marked.get(row)))
            elif entry.notes or entry.tags:
                if place not in self._notes:
                    self._notes[place] = _Notes(world.key_at(place).notes)
                old = tags.get(place, world.key_at(place).tags)
                tags[place] = _with_tags(old, entry.tags)
                grew = self._notes[place].add(entry.notes) or tags[place] != old
                self._record(row, RowEffect("notes" if grew else "", [], entry.notes))
        for site_id, fields in self._fields.items():
            self.sites[site_id] = Site(**fields | {"notes": str(self._notes.pop(site_id))})
        return [
            *(world.sites.put(site_id, site) for site_id, site in self.sites.items()),
            *(
                world.set_key(place, world.key_at(place).but(notes=str(notes), tags=tags[place]))
                for place, notes in self._notes.items()
                if isinstance(place, Hex)
            ),
        ]

    def _record(self, row: int, effect: RowEffect) -> None:
        """A row about several hexes or sites has an effect if it has one on any."""
        old = self.effects.get(row)
        if not old:
            self.effects[row] = effect
        elif effect.what and (effect.site_ids or not old.what):
            sites = [*old.site_ids[:1], *effect.site_ids] if old.what else effect.site_ids
            self.effects[row] = RowEffect(effect.what, sites, effect.notes or old.notes)

    def _merge_sites(self, row: int, place: Hex, entry: KeyEntry, marked: int | None) -> RowEffect:
        first_new, changed, ids = self._next_id, False, []
        for name in entry.names:
            site_id = self._marked_site(marked, name, entry) or self._site_id(place, name, entry)
            marked = None
            if site_id not in self._fields:
                self._begin(row, site_id, place, name, entry)
            fields = self._fields[site_id]
            before = dict(fields)
            fields.update(entry.details)
            if entry.tags:
                fields["tags"] = _with_tags(fields.get("tags", ()), entry.tags)
            if entry.kind:
                fields["kind"] = entry.kind
            if entry.sextant is not None:
                fields["sextant"] = entry.sextant or None
            if entry.landmark is not None:
                fields["landmark"] = entry.landmark
            if entry.visibility:  # rows that disagree must not undo a secret
                earlier = fields["visibility"] if site_id in self._stated else None
                fields["visibility"] = strictest(entry.visibility, earlier)
                self._stated.add(site_id)
            changed |= self._notes[site_id].add(entry.notes) or fields != before
            ids.append(site_id)
        if self._next_id > first_new:
            return RowEffect("new site", ids, entry.notes)
        return RowEffect("changed site" if changed else "", ids, entry.notes)

    def _begin(self, row: int, site_id: int, place: Hex, name: str, entry: KeyEntry) -> None:
        if old := self._world.sites.get(site_id):
            self._fields[site_id] = dict(old)
        else:
            self._fields[site_id] = {"hex": place, "name": name, "kind": entry.names[name]}
            if entry.public_name:
                self._fields[site_id]["player_name"] = entry.public_name
            if entry.secrecy and (entry.secrecy.certain or not entry.visibility):
                floor = self._free_names if entry.unsure and not entry.visibility else None
                self._fields[site_id]["visibility"] = strictest(entry.secrecy.level, floor)
                cause = f"Sites kept from players because of {entry.secrecy.cause}"
                self._sheet.remark(cause, row, name or entry.names[name])
            elif entry.unsure and not entry.visibility:
                self._fields[site_id]["visibility"] = self._free_names or Visibility.SECRET
                if self._free_names is Visibility.SECRET:
                    cause = "Sites named in free text, kept secret until you say otherwise"
                    self._sheet.remark(cause, row, name or entry.names[name])
        self._notes[site_id] = _Notes(old.notes if old else "")

    def _marked_site(self, site_id: int | None, name: str, entry: KeyEntry) -> int | None:
        """A site that has only its number for a name takes the key's."""
        if site_id is None:
            return None
        site = self._world.sites[site_id]
        if site.name.casefold() == name.casefold():
            return site_id
        if not site.name or cells.is_serial(site.name):
            entry.details["name"] = name
            if entry.public_name and not entry.unsure:
                entry.details.setdefault("player_name", entry.public_name)
            if entry.unsure and self._free_names is not Visibility.ORDINARY:
                entry.details.setdefault("player_name", players_title(site))
        elif entry.unsure:
            entry.notes.insert(0, name)
        elif not site.name.casefold().endswith(name.casefold()):
            return None
        return site_id

    def _site_id(self, place: Hex, name: str, entry: KeyEntry) -> int:
        """The site that a row is about. Namesakes in different sextants are different sites."""
        self._index(place)
        identity = _name(place, name, entry)
        spots = self._spots.setdefault(identity, {})
        spot = entry.sextant or 0, entry.namesake
        if entry.sextant is None and entry.namesake == 1 and spots:
            return next(iter(spots.values()))
        if spot not in spots and len(spots) == 1 and entry.namesake == 1:
            [(old_spot, site_id)] = spots.items()
            # No other row is about it, so this one moves it.
            if site_id not in self._fields and (identity, old_spot[0]) not in self._keyed:
                spots[spot] = spots.pop(old_spot)
        if spot not in spots:
            spots[spot] = self._next_id
            self._next_id += 1
        return spots[spot]

    def _index(self, place: Hex) -> None:
        if place in self._indexed or place not in self._world.sites.by_hex:
            return
        self._indexed.add(place)
        seen: Counter[tuple[_Name, int]] = Counter()
        for site_id, site in self._world.sites.at(place).items():
            identity, sextant = (place, cells.identity(site.name, site.kind)), site.sextant or 0
            seen[identity, sextant] += 1
            self._spots.setdefault(identity, {})[sextant, seen[identity, sextant]] = site_id


def _with_tags(old: tuple[str, ...], added: tuple[str, ...]) -> tuple[str, ...]:
    known = {tag.casefold() for tag in old}
    return (*old, *(tag for tag in added if tag.casefold() not in known))[:MAX_TAGS]


def _name(place: Hex, name: str, entry: KeyEntry) -> _Name:
    return place, cells.identity(name, entry.kind or "")
