"""Which writes of a vault a campaign has missed, being an older or an unsaved copy."""

from collections import Counter
from collections.abc import Mapping

from hexdesk.formats.vault.folder import PastWrite, VaultRecords
from hexdesk.formats.vault.note import BODY
from hexdesk.formats.vault.subjects import FIELDS, Subjects, sort_of
from hexdesk.world.vault_link import NoteRecord, VaultLink

_KEPT = 20  # writes. To a copy that has missed more, whatever differs has changed on both sides.
_MOST_ASKED = 300  # notes of one write


def as_last_seen(
    subjects: Subjects, written: VaultRecords, link: VaultLink | None, stamp: str
) -> tuple[dict[str, NoteRecord], str]:
    """The records and their stamp without those writes, which so count as edits in the vault."""
    records = dict(written.notes)
    for write in written.past:
        if (link and link.stamp == stamp) or not _is_missed(subjects, write, records):
            return records, stamp
        records = {subject: at for subject, at in (records | write.notes).items() if at}
        stamp = write.stamp
    return (records, stamp) if not written.past or (link and link.stamp == stamp) else ({}, "")


def _is_missed(subjects: Subjects, write: PastWrite, after: Mapping[str, NoteRecord]) -> bool:
    """For a campaign that has no note of it. One that made it comes from the same save."""
    of_another_copy = write.saved and write.saved not in subjects.campaign.saves
    return bool(write.noted or of_another_copy or _lacks(subjects, write, after))


def _lacks(subjects: Subjects, write: PastWrite, after: Mapping[str, NoteRecord]) -> bool:
    """Whether most of what the write changed is, in the campaign, as it was before."""
    votes: Counter[bool] = Counter()
    for subject, before in list(write.notes.items())[:: len(write.notes) // _MOST_ASKED + 1]:
        if sort_of(subject) in FIELDS:
            old, new = (at.digests if at else {} for at in (before, after.get(subject)))
            own = subjects.digests(subject, subjects.fields(subject) or {})
            if before:
                changed = (at for at in old | new if old.get(at) != new.get(at))
                votes.update(own.get(at, "") == old.get(at, "") for at in changed)
            elif telling := new.keys() & {"name", BODY}:  # another page may have been given its id
                votes[all(own.get(at) != new[at] for at in telling)] += 1
    return votes[True] > votes[False]


def past_after(
    old: VaultRecords, stamp: str, notes: Mapping[str, NoteRecord], *, noted: bool, saved: str
) -> tuple[PastWrite, ...]:
    """For the records that replace `old`, whose stamp this is."""
    changed = (at for at in {**old.notes, **notes} if old.notes.get(at) != notes.get(at))
    before = {at: old.notes.get(at) for at in changed}
    return (PastWrite(stamp=stamp, noted=noted, saved=saved, notes=before), *old.past)[:_KEPT]
