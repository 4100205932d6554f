"""What every writer does before it replaces a file that the GM has named."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.backups import back_up
from hexdesk.storage.places import file_key
from hexdesk.storage.reading import is_campaign


def is_among(path: Path, files: Iterable[Path]) -> bool:
    """By any name or link. A name that the system refuses is left for the writer to report."""
    for file in list(files):  # a cancelled reader may still be adding to them
        with suppress(OSError, ValueError):
            # WebDAV, Google Drive and sshfs on Windows may give every file the number 0.
            if path.samefile(file) and (path.stat().st_ino or file_key(path) == file_key(file)):
                return True
    return False


def spare(out: Path, sources: Iterable[Path], *, saving: bool = False) -> None:
    """Refuse to write over one of the files that a campaign was made from.

    `saving` is writing the whole campaign, which may replace an earlier save of it.
    """
    for source in list(sources):
        if is_among(out, [source]):
            if not _holds_campaign(source):
                raise FileProblem(out, "this would replace a file that it is made from")
            if not saving:
                raise FileProblem(out, "this would replace the campaign itself")


def make_way(out: Path, campaign: Campaign, *, saving: bool = False) -> None:
    """`spare` the campaign's sources, and back up any campaign that is there."""
    spare(out, campaign.sources, saving=saving)
    if is_among(out, campaign.sources):
        with suppress(FileProblem):  # a full data folder must not cost the GM their own save
            back_up(out)
    else:
        keep_replaced(out)


def keep_replaced(out: Path) -> None:
    """Back up a campaign that something else is about to replace, or else refuse."""
    try:
        if _holds_campaign(out):
            back_up(out, replaced=True)
    except FileProblem as problem:
        cause = f"the campaign that is there cannot be backed up ({problem.cause})"
        raise FileProblem(out, f"{cause}; use another name") from None


def _holds_campaign(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_file() and (is_campaign(path) or is_campaign(path.resolve()))
    return False
