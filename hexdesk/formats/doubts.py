"""What an importer kept from the players only because the file did not say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hexdesk.world.changes import Edit
from hexdesk.world.shapes import Shape
from hexdesk.world.things import Visibility
from hexdesk.world.world import Layer, World

# The readings of any file that leaves doubts.
SECRET, ORDINARY = "secret", "ordinary"
IN_DOUBT = "Kept from the players"  # begins each remark of the report that explains a doubt


@dataclass(frozen=True)
class Doubts:
    """Ids and hexes of the imported world. What the file marks secret is not here."""

    sites: Sequence[int] = ()
    paths: Sequence[int] = ()
    hexes: Shape | None = None

    def counts(self) -> dict[tuple[str, str], int]:
        """By the singular and plural of each thing."""
        sizes = len(self.sites), len(self.paths), int(self.hexes.mask.sum()) if self.hexes else 0
        nouns = ("site", "sites"), ("path", "paths"), ("hex", "hexes")
        return {noun: size for noun, size in zip(nouns, sizes, strict=True) if size}

    def __bool__(self) -> bool:
        return bool(self.counts())

    def dismissed(self, world: World) -> Iterator[Edit]:
        """Make them ordinary. The GM may have edited the world since, and that stands."""
        sites = {key: world.sites[key] for key in self.sites if key in world.sites}
        yield world.sites.put_many(
            {
                key: site.but(visibility=Visibility.ORDINARY)
                for key, site in sites.items()
                if site.visibility is Visibility.SECRET
            }
        )
        paths = (key for key in self.paths if key in world.paths)
        yield world.paths.put_many({key: world.paths[key].but(gm_only=False) for key in paths})
        if self.hexes:
            yield world.set_cells(Layer.GM_ONLY, np.flatnonzero(self.hexes.mask_on(world.grid)), 0)
