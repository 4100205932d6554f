"""What stocking remembers of a site that it wrote, so that any part can be rolled again."""

from pydantic import Field

from hexdesk.base.model import Model

# What can be rerolled by itself, with its title in a menu.
SITE_PARTS = {
    "name": "Name",
    "description": "Description",
    "situation": "What is going on",
    "find": "What is found",
    "lead": "What leads on",
}
TOWN_PARTS = {
    "name": "Name",
    "description": "Description",
    "ruler": "Ruler",
    "trade": "Trade",
    "inn": "Inn",
    "trouble": "Trouble",
    "rumours": "Rumours",
}


class StockRecord(Model):
    """Any id in it may name something that has since been deleted."""

    map: int = Field(ge=1, description="On which it was placed")
    tone: str = ""
    town: bool = False
    marks: dict[str, int] = Field({}, description="By line, a checksum of it as it was written")
    rows: dict[str, int] = Field({}, description="By table, a checksum of the row that was drawn")
    words: dict[str, str] = Field({}, description="Choices that later lines must agree with")
    ids: dict[str, int] = Field({}, description="The pages that it names, and that lines quote")
