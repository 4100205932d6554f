"""What every writer of a key needs: the draft, the tables, names, and who lies near whom."""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hexdesk.campaign.stocking.draft import KeyDraft, SiteDraft
from hexdesk.campaign.stocking.phrases import Features, Phrase, Phrasebook
from hexdesk.campaign.stocking.surroundings import features_of, neighbours
from hexdesk.campaign.stocking.tables import PREFIX, stock_tables
from hexdesk.campaign.stocking.voice import Voice
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.world.catalogue import TOWN_KINDS, kind_of
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import Layer

_NEEDED = ("other", "faction")
_NO_FEATURES: Features = frozenset()


class Author:
    """Call `survey` with the sites that are to be written or quoted."""

    def __init__(self, draft: KeyDraft, seed: int, tone: str) -> None:
        self.draft, self.rng = draft, random.Random(f"key {seed}")
        self.book = Phrasebook(draft.contents.tables, self.rng, tone)
        sites = {**draft.world.sites.ordered(), **{key: at.site for key, at in draft.sites.items()}}
        self.sites = {key: site for key, site in sites.items() if not kind_of(site).travels}
        self.towns = {
            key
            for key, site in self.sites.items()
            if site.kind in TOWN_KINDS and site.visibility is not Visibility.SECRET
        }
        self.near: dict[int, list[int]] = {}  # of other sites, nearest first
        self.nearest_town: dict[int, int] = {}  # 0 where there is none within reach
        self.region_of: dict[int, int] = {}
        self.mentions: Counter[int] = Counter()  # how many leads and rumours point at each site
        self._features: dict[int, Features] = {}
        self._told: defaultdict[int, set[int]] = defaultdict(set)
        self._given: set[str] = set()
        self._tongues: dict[int, Phrase | None] = {}

    def survey(self, keys: Sequence[int]) -> None:
        draft, ids, sites = self.draft, list(self.sites), [self.sites[key] for key in keys]
        places = [site.hex for site in sites]
        self._features.update(zip(keys, features_of(draft.world, sites), strict=True))
        found = neighbours(places, [site.hex for site in self.sites.values()])
        for key, row in zip(keys, found, strict=True):
            self.near[key] = [ids[at] for at in row if ids[at] != key]
        towns = sorted(self.towns)
        found = neighbours(places, [self.sites[key].hex for key in towns])
        for key, row in zip(keys, found, strict=True):
            self.nearest_town[key] = next((towns[at] for at in row if towns[at] != key), 0)
        regions = draft.world.values(Layer.REGION, *to_arrays(places))
        if draft.region_cells:
            layer = draft.world.layers[Layer.REGION].copy()
            layer.put(*draft.region_cells)
            regions = draft.world.grid.gather(layer, *to_arrays(places), 0)
        self.region_of.update(zip(keys, regions.tolist(), strict=True))

    def features(self, key: int) -> Features:
        if key not in self._features:
            self.survey([key])
        if (entry := self.draft.sites.get(key)) is None:
            return self._features[key]
        named = [f"has {name}" for name in _NEEDED if name in entry.ids]
        return self._features[key].union(named, (entry.words.get("sex", "he"),))

    def draw(self, entry: SiteDraft, table: str) -> Phrase | None:
        """A new row for the site, which forgets the choices that it made for the last."""
        if old := self.row(entry, table):
            self.book.mark_used(table, old.key)
        if not (phrase := self.book.draw(table, self.features(entry.id))):
            return old
        for label in (old.fields.keys() if old else set()) | phrase.fields.keys():
            entry.words.pop(label, None)
        entry.rows[table] = phrase.key
        return phrase

    def row(self, entry: SiteDraft, table: str) -> Phrase | None:
        return self.book.find(table, entry.rows[table]) if table in entry.rows else None

    def voice(self, entry: SiteDraft, *phrases: Phrase | None, at: int = 0, **ids: int) -> Voice:
        """As told in the entry of the site `at`, or in its own."""
        at = at or entry.id
        ids = {**entry.ids, "site": entry.id, **ids}
        told, features = self._told[at], self.features(entry.id)
        told.add(at)
        place = self.sites[at].hex
        return Voice(self.draft, self.book, features, phrases, entry.words, ids, place, told)

    def start_afresh(self, key: int) -> None:
        """The next line for this site is read by itself, so it says again where things are."""
        self._told[key].intersection_update({key})

    def loose_voice(
        self, key: int, phrase: Phrase | None, words: dict[str, str], origin: Hex | None, **ids: int
    ) -> Voice:
        """For a page that is no site's own entry. The site `key` gives the surroundings."""
        features, told = self.features(key), {key}
        return Voice(self.draft, self.book, features, [phrase], words, ids, origin, told)

    def tongue(self, region: int) -> Phrase | None:
        """It goes by the region's name, so that it is the same whenever the region is stocked."""
        if region not in self._tongues:
            key, known = f"{PREFIX}tongues".casefold(), self.draft.region(region)
            table = self.draft.contents.tables.get(key) or stock_tables()[key]
            name = known.name if known else self.draft.world.settings.title
            rows = table.rows[zlib.crc32(name.encode()) % max(len(table.rows), 1) :][:1]
            self._tongues[region] = Phrase(rows[0]) if rows else None
        return self._tongues[region]

    def in_tongue(self, region: int, label: str) -> str:
        """A fresh `place`, `she`, `he` or `family` name."""
        fields = tongue.fields if (tongue := self.tongue(region)) else {}

        def field(name: str) -> str:
            return self.book.fill(fields.get(name) or fields.get("text", ""), field, _NO_FEATURES)

        return field(label)

    def given_name(self, region: int, sex: str = "") -> str:
        """One that nobody else has, if a second or third try finds one."""
        for _ in range(3):
            name = self.in_tongue(region, sex or self.rng.choice(("she", "he")))
            if name not in self._given:
                break
        self._given.add(name)
        return name

    def name_person(self, key: int, words: dict[str, str]) -> str:
        """A full name, for someone at this site. `words` gets the short one and the pronoun."""
        region, sex = self.region_of[key], self.rng.choice(("she", "he"))

        def full() -> str:
            return f"{self.given_name(region, sex)} {self.in_tongue(region, 'family')}"

        name = self.draft.claim(full, lambda: f"{full()}-{self.in_tongue(region, 'family')}")
        words.update(sex=sex, name=name.partition(" ")[0])
        return name

    def least_mentioned(self, keys: Iterable[int]) -> int:
        """Nearer is better, and so is hidden: the party will not stumble on it. 0 for none."""

        def cost(ranked: tuple[int, int]) -> float:
            rank, key = ranked
            plain = self.sites[key].visibility is Visibility.ORDINARY
            return 3 * self.mentions[key] + 1.5 * plain + 0.25 * rank + self.rng.random()

        _, chosen = min(enumerate(keys), key=cost, default=(0, 0))
        self.mentions[chosen] += 1
        return chosen

    def wild_near(self, key: int, *, secret: bool = False) -> list[int]:
        """Its neighbours but for settlements."""
        return [
            at
            for at in self.near[key]
            if at not in self.towns and (secret or not _is_secret(self.sites[at]))
        ]


def _is_secret(site: Site) -> bool:
    return site.visibility is Visibility.SECRET
