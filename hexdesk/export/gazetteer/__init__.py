"""A book of the map with its key, pages and tables. The players' is made from their scene alone."""

from hexdesk.campaign.campaign import Campaign
from hexdesk.export.gazetteer.atlas import MOST_SHEETS
from hexdesk.export.gazetteer.sections import Gazetteer
from hexdesk.export.job import Job
from hexdesk.export.typeset.book import Book

_NO_ATLAS = (
    f"The atlas would take more than {MOST_SHEETS} pages, so the book has only the whole map. "
    "Export a part of the map to get an atlas of that part."
)
_LAID_OUT = 0.4  # the share of the time


def write_gazetteer(job: Job, campaign: Campaign | None) -> list[str]:
    book, remarks = gazetteer_of(job, campaign)
    book.save(job.out, lambda share: job.progress(_LAID_OUT + (1 - _LAID_OUT) * share))
    return remarks


def gazetteer_of(job: Job, campaign: Campaign | None) -> tuple[Book, list[str]]:
    """The pages, laid out, and remarks for the GM. Only the GM's version is given the campaign."""
    gazetteer = Gazetteer(job, campaign, lambda share: job.progress(_LAID_OUT * share))
    return gazetteer.laid_out(), [_NO_ATLAS] if gazetteer.atlas.too_large else []
