"""What is remembered of a vault, to tell later which side has changed a page."""

from typing import Self

from pydantic import Field

from hexdesk.base.model import Model


class NoteRecord(Model):
    """A note as it was when it was last written or read."""

    path: str
    former: str = Field("", description="An earlier path, by which links may still name it")
    mark: str = Field("", description="Its `hexdesk` property, by which it is found if it moves")
    named: str = Field("", description="Its `name` property")
    digests: dict[str, str] = Field({}, description="Of each field that was not blank")
    taken: dict[str, str] = Field({}, description="Of fields that the campaign words otherwise")

    def holding(self, digests: dict[str, str], taken: dict[str, str]) -> Self:
        return self.but(
            digests={field: one for field, one in digests.items() if one},
            taken={field: one for field, one in taken.items() if one != digests.get(field, "")},
        )


class VaultLink(Model):
    """The campaign's vault. Reading one never writes to it, so what was read is kept here."""

    folder: str
    id: str = ""
    stamp: str = Field("", description="Of the vault's records as last seen, which `read` amends")
    whole: bool = Field(False, description="Those are another campaign's, and count for nothing")
    read: dict[str, NoteRecord | None] = {}
