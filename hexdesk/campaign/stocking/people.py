"""The one named person of each stocked site, and that person's page."""

from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import SiteDraft, mark_of
from hexdesk.campaign.stocking.phrases import polished
from hexdesk.campaign.stocking.voice import Voice
from hexdesk.world.articles import Article, Home


def person_page(voice: Voice, who: str, want: str, secret: str, home: str) -> str:
    parts = (
        who and f"{who}{home}. {voice.fill('[Stock manners]')}",
        want and f"**Wants** {want}.",
        secret and f"**Secret.** {secret}",
    )
    return "\n\n".join(polished(part) for part in parts if part)


def cast_person(author: Author, entry: SiteDraft, *, keep_name: bool = False) -> None:
    """The site's one named person keeps the same page through every reroll."""
    draft, page = author.draft, page_of(author, entry)
    if page and (keep_name or mark_of(page.name) != entry.rows.get("person")):
        entry.words["name"] = page.name.partition(" ")[0] or "the stranger"
        return
    name = author.name_person(entry.id, entry.words)
    entry.rows["person"] = mark_of(name)
    if page:
        draft.articles[entry.ids["person"]] = page.but(name=name)
        draft.rename(page.name, name)
    else:
        home = Home(map=draft.home_map, site=entry.id)
        entry.ids["person"] = draft.add_article(Article(kind="person", name=name, home=home))
        entry.rows["page"] = mark_of("")


def page_of(author: Author, entry: SiteDraft) -> Article | None:
    page = author.draft.article(entry.ids.get("person", 0))
    return page if page and page.kind == "person" else None


def unedited_page(author: Author, entry: SiteDraft) -> Article | None:
    page = page_of(author, entry)
    return page if page and mark_of(page.notes) == entry.rows.get("page") else None


def page_is_edited(author: Author, entry: SiteDraft) -> bool:
    return page_of(author, entry) is not unedited_page(author, entry)


def write_page(author: Author, entry: SiteDraft, notes: str) -> None:
    if page := unedited_page(author, entry):
        author.draft.articles[entry.ids["person"]] = page.model_copy(update={"notes": notes})
        entry.rows["page"] = mark_of(notes)


def write_person(author: Author, entry: SiteDraft, voice: Voice, line: str) -> None:
    if entry.edited(line):
        return
    who = voice.field("who", main=line == "ruler") or "who knows the place"
    want, secret = voice.field("want"), voice.field("secret")
    wants = f", wants {want}" if want else ""
    secretly = f" *Secret:* {polished(secret)}" if secret else ""
    entry.write(line, polished(f"**{line}.** {voice.fill('{person}')}, {who}{wants}.") + secretly)
    home = f", at {author.draft.link_to_site(entry.id)}"
    write_page(author, entry, person_page(voice, who, want, secret, home))
