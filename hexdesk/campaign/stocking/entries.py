"""Writing a site's entry, a part at a time. Each function can be called again, to reroll."""

from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import SiteDraft
from hexdesk.campaign.stocking.people import unedited_page, write_page, write_person
from hexdesk.campaign.stocking.phrases import polished
from hexdesk.campaign.stocking.surroundings import SORTS
from hexdesk.campaign.stocking.voice import Voice
from hexdesk.world.catalogue import kind_of
from hexdesk.world.things import Visibility

_PERILOUS = {*SORTS["hall"], *SORTS["tomb"], *SORTS["den"], "place"}


def choose_ties(author: Author, entry: SiteDraft) -> None:
    """The settlement and the other site that its rows may name."""
    key = entry.id
    town = author.nearest_town[key]
    others = [at for at in author.wild_near(key) if author.sites[at].kind in _PERILOUS][:3]
    other = author.rng.choice(others) if others else 0
    for name, chosen in (("town", town), ("other", other)):
        entry.ids.pop(name, None)
        if chosen:
            entry.ids[name] = chosen
    if not author.draft.article(entry.ids.get("faction", 0)):
        entry.ids.pop("faction", None)


def write_name(author: Author, entry: SiteDraft) -> None:
    if entry.edited("title"):
        return
    region, features, old = author.region_of[entry.id], author.features(entry.id), entry.name

    def word(label: str) -> str:
        if label == "kind":
            return kind_of(entry.site).title
        return author.given_name(region) if label == "name" else author.in_tongue(region, label)

    def named(table: str) -> str:
        return polished(author.book.fill(f"[Stock {table}]", word, features))

    name = author.draft.claim(lambda: named("site names"), lambda: named("further names"))
    entry.write("title", name)
    if old:
        author.draft.rename(old, name)


def write_description(author: Author, entry: SiteDraft) -> None:
    """The lines that speak of its parts follow those to their new names."""
    old = {label: word for label in ("inner", "door") if (word := entry.words.get(label))}
    voice = author.voice(entry, author.draw(entry, "places"))
    entry.write("see", voice.say("see", main=True))
    entry.write("ground", voice.say("ground"))
    for label in () if entry.record.town else ("inner", "door"):
        new = entry.words[label] = voice.fill(f"{{{label}}}")
        for line in ("sign", "now", "who", "find", "lead") if label in old else ():
            if text := entry.lines.get(line):
                entry.write(line, polished(text.replace(old[label], new)))
        if label in old and (page := unedited_page(author, entry)):
            write_page(author, entry, page.notes.replace(old[label], new))


def write_situation(author: Author, entry: SiteDraft) -> None:
    voice = author.voice(entry, author.draw(entry, "situations"))
    entry.write("sign", voice.say("sign"))
    entry.write("now", voice.say("now", "Now", main=True))
    write_person(author, entry, voice, "who")
    write_find(author, entry)


def write_find(author: Author, entry: SiteDraft) -> None:
    voice = author.voice(entry, author.row(entry, "situations"))
    if not voice.has("find"):
        voice = author.voice(entry, author.book.draw("finds", author.features(entry.id)))
    entry.write("find", voice.say("find", "Found here", main=not author.row(entry, "situations")))


def told_of(author: Author, key: int, at: int) -> Voice:
    """The voice of what goes on at one site, for the entry of another."""
    other = author.draft.opened(key)
    situation = author.row(other, "situations") if other and not other.edited("now") else None
    if other and situation and "rumour" in situation.fields:
        return author.voice(other, situation, at=at)
    # Nothing is known of it, so only what could be said of any such place.
    hearsay = author.book.draw("hearsay", author.features(key))
    return author.loose_voice(key, hearsay, {}, None)


def write_lead(author: Author, entry: SiteDraft, target: int = 0) -> None:
    old = entry.ids.pop("lead", 0)
    near = [at for at in author.wild_near(entry.id, secret=True)[:7] if at != old]
    if not (target := target or author.least_mentioned(near) or old) or target not in author.sites:
        entry.write("lead", "")
        return
    entry.ids["lead"], told = target, told_of(author, target, entry.id)
    label = "clue" if told.has("clue") else "rumour"
    phrase = author.book.draw("leads", author.features(entry.id) | {label, "has other"})
    voice = author.voice(entry, phrase, other=target)
    entry.words["news"] = (
        told.field(label) if label == "clue" else told.say(label).replace('"', "'")
    )
    entry.write("lead", voice.say("text", "Leads on"))
    del entry.words["news"]


def write_hook(author: Author, entry: SiteDraft) -> None:
    """For a site whose job no settlement has made its chief trouble."""
    town, voice = (
        author.draft.opened(entry.ids.get("town", 0)),
        author.voice(entry, author.row(entry, "situations")),
    )
    taken = town and town.ids.get("trouble") == entry.id
    if taken or not voice.has("job") or entry.site.visibility is Visibility.SECRET:
        entry.write("hook", "")
    else:
        author.start_afresh(entry.id)
        offer = voice.fill("[Stock patrons] in {town} offers [Stock rewards]")
        job = voice.field("job")
        entry.write("hook", polished(f"{offer} to anyone who will {job}."))
