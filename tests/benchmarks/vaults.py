"""Writing and reading a vault of a few thousand linked notes."""

import tempfile
from pathlib import Path

from hexdesk.campaign.pages.page import PageId
from hexdesk.pictures.files import read_picture
from hexdesk.storage.vault.opening import compare_vault
from hexdesk.storage.vault.writing import write_vault
from hexdesk.world.articles import Article
from tests.benchmarks.plan import require

_PAGES = 2000


def both_ways(gm):
    campaign, figures, found = gm.campaign, {}, []
    first = PageId.of_article(campaign.articles.next_id())
    people = (
        Article(kind="person", name=f"Odo {n}", notes=f"Owes [[Odo {n // 2}]] a goat. " * 3)
        for n in range(_PAGES)
    )
    campaign.edit("people", [campaign.wiki.add(*people)])
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        figures["write"] = gm.timed(lambda: write_vault(campaign, root))
        campaign.edit("notes", [campaign.wiki.write(first, notes="Paid.")])
        figures["again"] = gm.timed(lambda: write_vault(campaign, root))
        with (root / "People/Odo 1.md").open("a") as note:
            note.write("And a hen.")
        figures["read"] = gm.timed(
            lambda: found.append(compare_vault(campaign, root, read_picture))
        )
    require(len(found[-1].differences) == 1, "the edit was not found")
    gm.take_back()
    return figures
