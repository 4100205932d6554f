"""What notes are written about (pages, tables and maps), each as some fields of plain text."""

import re
from collections.abc import Callable, Iterator

from hexdesk.base.markdown.links import retarget_links
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.formats.vault.folder import digest
from hexdesk.formats.vault.note import BODY
from hexdesk.grid.hexes import Hex
from hexdesk.rules.tables import range_text
from hexdesk.world.tables import RandomTable
from hexdesk.world.things import Visibility

Fields = dict[str, str]
# For a link's target: the id of what it leads to, and any `#heading`. None if it is dead.
Resolver = Callable[[str], tuple[str, str] | None]

_FOR_PLAYERS = ("player_name", "player_text")
# By the first word of an id: the fields that go both ways.
FIELDS = {
    "site": (
        *("name", "kind", "hex", "sextant", "visibility", "landmark", "height", "cues", "tags"),
        *("picture", *_FOR_PLAYERS, "hook", BODY),
    ),
    "hex": ("terrain", "tags", BODY),
    "region": ("name", "climate", "visibility", "tags", BODY),
    "article": ("name", "type", "home", "tags", "picture", *_FOR_PLAYERS, BODY),
    "mover": ("name", "kind", "visibility", "tags", *_FOR_PLAYERS, BODY),
    "table": ("name", "dice", "own_nothing", "rows"),
    "map": ("name",),
}
PROSE = (BODY, "hook", "player_text", "rows")
LINKING = (BODY, "hook", "home", *_FOR_PLAYERS)
_HEX_ID = re.compile(r"hex (\d{1,9}) (-?\d{1,9}) (-?\d{1,9})")


def sort_of(subject: str) -> str:
    return subject.partition(" ")[0]


def field_digest(field: str, text: str, resolve: Resolver) -> str:
    """Blank for a blank. It outlasts the renaming of what is linked to, and tidied spaces."""
    if "[[" in text and field in LINKING:
        text = retarget_links(text, lambda at: "\1".join(resolve(at) or [at]))
    lines = [line.rstrip() for line in text.splitlines()]
    text = "\n".join(lines).strip("\n") if field in PROSE else " ".join(text.split())
    return text and digest(text)


def rows_text(table: RandomTable) -> str:
    cells = ((range_text(row), row.text.strip().replace("|", "\\|")) for row in table.rows)
    return "\n".join(f"| {roll} | {'<br>'.join(text.splitlines())} |" for roll, text in cells)


class Subjects:
    """A campaign's, by ids such as `site 12`.

    A `handout` is numbered afresh each time, so its ids go by what the players can see.
    """

    def __init__(self, campaign: Campaign, *, handout: bool = False) -> None:
        self.campaign, self.wiki, self._handout = campaign, campaign.wiki, handout
        self._ids: dict[PageId, str] = {}
        self._pages: dict[str, PageId] = {}
        for page in self.wiki.pages():
            self.id_of(page)

    def __iter__(self) -> Iterator[str]:
        yield from (f"map {key}" for key in sorted(self.campaign.maps))
        yield from list(self._pages)
        yield from (f"table {key}" for key in sorted(self.campaign.tables))

    def id_of(self, page: PageId) -> str:
        if page not in self._ids:
            subject = self._new_id(page)
            while subject in self._pages:
                subject += "+"
            self._ids[page], self._pages[subject] = subject, page
        return self._ids[page]

    def _new_id(self, page: PageId) -> str:
        if page.store is PageStore.HEX:
            return f"hex {page.map} {page.key.q} {page.key.r}"
        sort = page.store.removesuffix("s")
        if self._handout:
            item = self.wiki.item(page)
            return f"{sort} {digest(repr((item.name, getattr(item, 'hex', None))))}"
        return f"{sort} {page.map} {page.key}" if sort == "region" else f"{sort} {page.key}"

    def page(self, subject: str) -> PageId | None:
        """Every hex has one, even if nothing is written on it."""
        page = self._pages.get(subject)
        if not page and (found := _HEX_ID.fullmatch(subject)):
            page = PageId.of_hex(int(found[1]), Hex(int(found[2]), int(found[3])))
        return page if page and self.wiki.item(page) is not None else None

    def table(self, subject: str) -> RandomTable | None:
        return self.campaign.tables.get(subject[6:]) if sort_of(subject) == "table" else None

    def map_id(self, subject: str) -> int:
        """Of a map, or of the map that a page is on. 0 for none."""
        if page := self.page(subject):
            return page.map
        return next((key for key in self.campaign.maps if subject == f"map {key}"), 0)

    def resolver(self, subject: str) -> Resolver:
        origin = self.page(subject)

        def resolve(target: str) -> tuple[str, str] | None:
            if not (page := self.wiki.follow(target, origin)):
                return None
            _, mark, heading = target.rpartition("#")
            in_name = not mark or mark + heading.strip() in self.wiki.title(page)
            return self.id_of(page), "" if in_name else mark + heading

        return resolve

    def fields(self, subject: str) -> Fields | None:
        """None if it is gone."""
        if table := self.table(subject):
            own = {"own_nothing": _text(table.own_nothing), "rows": rows_text(table)}
            return {"name": table.name, "dice": table.dice} | own
        if not (page := self.page(subject)):
            map_id = self.map_id(subject)
            return {"name": self.campaign.map_name(map_id)} if map_id else None
        item, sort = self.wiki.item(page), sort_of(subject)
        values = dict(vars(item))
        world = self.campaign.worlds[page.map] if page.map else None
        if world and sort == "hex":
            values["terrain"] = getattr(world.terrain_at(page.key), "name", "")
        elif world and sort == "site":
            values["hex"] = "" if world.settings.plan else world.grid.number(item.hex)
            values["sextant"] = item.sextant and world.grid.compass(item.sextant)
        elif sort == "region":
            values["visibility"] = Visibility.SECRET if item.gm_only else Visibility.ORDINARY
        elif sort == "article":
            home = self.wiki.home_of(page)
            values |= {"type": item.kind, "home": home and self.wiki.link_to(home, page)}
        return {field: _text(values[field]) for field in FIELDS[sort]}

    def digests(self, subject: str, fields: Fields) -> Fields:
        resolve = self.resolver(subject)
        return {name: field_digest(name, text, resolve) for name, text in fields.items()}


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return "true" if value is True else str(value or "")
