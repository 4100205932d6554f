"""The parts of a settlement's entry. Each function can be called again, to reroll."""

from hexdesk.campaign.stocking.author import Author
from hexdesk.campaign.stocking.draft import SiteDraft, link
from hexdesk.campaign.stocking.entries import told_of
from hexdesk.campaign.stocking.people import page_of, write_person
from hexdesk.campaign.stocking.phrases import Phrase, polished
from hexdesk.campaign.stocking.voice import Voice
from hexdesk.world.things import Visibility

RUMOURS = ("rumour1", "rumour2", "rumour3")
_FALSE_SHARE = 0.3
_LOCAL_TROUBLE_SHARE = 0.2


def write_rumour(author: Author, entry: SiteDraft, line: str, target: int) -> None:
    entry.ids.pop(line, None)
    told = target and told_of(author, target, entry.id)
    if not told:
        entry.write(line, "")
        return
    entry.ids[line] = target
    false = told.has("lie") and author.rng.random() < _FALSE_SHARE
    way = author.draft.way(entry.site.hex, author.sites[target].hex)
    about = f"of {author.draft.link_to_site(target)} ({way})"
    words = told.say("lie" if false else "rumour", main=True).replace('"', "'")
    entry.write(line, words and f"**{'False rumour' if false else 'Rumour'}** {about}: “{words}”")


def write_rumours(author: Author, entry: SiteDraft) -> None:
    wanted = 2 if entry.site.kind in ("hamlet", "village") else 3
    kept = {entry.ids.get(line) for line in ("trouble", *filter(entry.edited, RUMOURS))}
    near = [at for at in author.wild_near(entry.id) if at not in kept]
    for line in RUMOURS[:wanted]:
        if not entry.edited(line):
            # People talk first of the places that concern them.
            own = [
                at
                for at in near
                if at in author.draft.sites
                and author.draft.sites[at].ids.get("town") == entry.id
                and not author.mentions[at]
            ]
            target = author.least_mentioned(own or near[:5])
            near = [at for at in near if at != target]
            write_rumour(author, entry, line, target)


def write_ruler(author: Author, entry: SiteDraft) -> None:
    write_person(author, entry, author.voice(entry, author.draw(entry, "rulers")), "ruler")


def write_trade(author: Author, entry: SiteDraft) -> None:
    voice = author.voice(entry, author.draw(entry, "trades"))
    entry.write("sign", voice.say("sign"))
    _write_with_host(author, entry, voice, "trade")


def write_inn(author: Author, entry: SiteDraft) -> None:
    voice = author.voice(entry, author.draw(entry, "inns"))
    _write_with_host(author, entry, voice, "inn")


def _write_with_host(author: Author, entry: SiteDraft, voice: Voice, line: str) -> None:
    """`{host}` is someone who has a name but no page."""
    entry.words["host"] = author.given_name(author.region_of[entry.id])
    entry.write(line, voice.say(line, line, main=True))
    del entry.words["host"]


def troubling(author: Author, entry: SiteDraft, key: int) -> Phrase | None:
    """The situation at a site, if it makes trouble for this settlement."""
    other = author.draft.opened(key)
    if other and other.ids.get("town") == entry.id and not other.edited("now"):
        situation = author.row(other, "situations")
        return situation if situation and "trouble" in situation.fields else None
    return None


def write_trouble(author: Author, entry: SiteDraft, cause: int = 0) -> None:
    """By choice it comes from a site nearby. The settlement's hook is the job of ending it."""
    old = entry.ids.pop("trouble", 0)
    causes = [at for at in author.near[entry.id] if at != old and troubling(author, entry, at)]
    if not (cause and troubling(author, entry, cause)):
        local = not causes or author.rng.random() < _LOCAL_TROUBLE_SHARE / len(causes)
        cause = 0 if local else author.least_mentioned(causes)
    if other := author.draft.opened(cause):
        entry.ids["trouble"] = cause
        voice = author.voice(other, author.row(other, "situations"), at=entry.id)
    else:
        voice = author.voice(entry, author.draw(entry, "troubles"))
    entry.write("trouble", voice.say("trouble", "Trouble", main=not other))
    author.start_afresh(entry.id)
    secret = other and other.site.visibility is Visibility.SECRET
    job = "" if secret else voice.field("job")
    page = page_of(author, entry)
    patron = link(page.name) if page else "the elders"
    entry.write(
        "hook",
        job
        and polished(f"{patron} offers {voice.fill('[Stock rewards]')} to anyone who will {job}."),
    )
