"""What an importer kept from the players only because the file did not say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hexdesk.world.changes import Edit
from hexdesk.world.shapes import Shape
from hexdesk.world.things import Visibility
from hexdesk.world.world import Layer, World

# The readings of any file with presumed secrets.
SECRET, ORDINARY = "secret", "ordinary"
KEPT_FROM_PLAYERS = "Kept from the players"  # begins the report's remarks about them


@dataclass(frozen=True)
class PresumedSecrets:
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

    def made_ordinary(self, world: World) -> Iterator[Edit]:
        """Edits that undo the presumption. Any change that the GM has made since is kept."""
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
