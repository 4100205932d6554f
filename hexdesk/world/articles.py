"""Pages that are no part of a map: people, factions and free pages."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexdesk.base.limits import MAX_PAGE_NAME
from hexdesk.base.model import Model
from hexdesk.grid.hexes import Hex
from hexdesk.world.things import PictureKey, Tags

ArticleKind = Literal["person", "faction", "page"]
PageName = Annotated[str, Field(max_length=MAX_PAGE_NAME)]


class Home(Model):
    """Where an article lies: at a site, which it follows and which may be gone, or in a hex."""

    map: int = Field(ge=1)
    site: int | None = None
    hex: Hex | None = None

    @model_validator(mode="after")
    def _is_one_place(self) -> Self:
        if (self.site is None) == (self.hex is None):
            raise ValueError("a home is either a site or a hex")
        return self


class Article(Model):
    """Wants, secrets, goals and rivals have no fields: they are Markdown, with links."""

    kind: ArticleKind = "page"
    name: PageName = ""
    notes: str = ""
    tags: Tags = ()
    player_name: PageName = ""
    player_text: str = ""
    picture: PictureKey | None = None
    home: Home | None = None
