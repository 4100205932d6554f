"""The recap as one web page that needs no other file, and runs and fetches nothing."""

from base64 import b64encode
from html import escape
from string import Template

from PySide6.QtGui import QImage

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.text import escaped
from hexdesk.export.recap.chart import caption, charts_of
from hexdesk.export.recap.facts import KICKER, OTHER_MAPS, THE_VIEW, Discovery, Recap
from hexdesk.export.typeset import style
from hexdesk.export.typeset.lines import RULE
from hexdesk.render.graphics.images import encoded, reduced

_PICTURE_PIXELS = 900


def web_page(recap: Recap) -> str:
    sections = []
    if recap.landscape:
        picture = f'<figure><img src="{_source(recap.landscape)}" alt="{THE_VIEW}"></figure>'
        sections.append(f"<h2>{THE_VIEW}</h2>\n{picture}")
    for heading, diary in recap.diaries.items():
        days = (f"<dt>{escaped(days)}</dt><dd>{escaped(text)}</dd>" for days, text in diary)
        sections.append(f"<h2>{heading}</h2>\n<dl>{''.join(days)}</dl>")
    for heading, finds in recap.lists.items():
        entries = "\n".join(map(_entry, finds))
        sections.append(f'<h2>{heading}</h2>\n<div class="finds">\n{entries}\n</div>')
    chart, *others = map(_source, charts_of(recap))
    if others:
        figures = (f'<figure><img src="{other}" alt="Another map"></figure>' for other in others)
        sections.append("\n".join([f"<h2>{OTHER_MAPS}</h2>", *figures]))
    return Template((RESOURCES / "recap.html").read_text("utf-8")).substitute(
        font=_inline("font/ttf", (RESOURCES / "fonts" / "Cinzel_700Bold.ttf").read_bytes()),
        accent=style.ACCENT,
        muted=style.MUTED,
        rule=RULE,
        kicker=KICKER,
        title=escaped(recap.title),
        summary=escaped(recap.summary),
        words=escaped(recap.words),
        chart=chart,
        standing=escaped(recap.standing),
        caption=caption(recap),
        sections="\n".join(sections),
        credit=style.ICON_CREDIT,
    )


def _entry(find: Discovery) -> str:
    parts = [
        f'<span class="pin">{find.number}</span><h3>{escaped(find.title)}</h3>',
        f'<p class="where">{escaped(find.where)}</p><p>{escaped(find.text)}</p>',
    ]
    if find.picture and (small := reduced(find.picture, _PICTURE_PIXELS)):
        parts.append(f'<img src="{_source(small)}" alt="{escape(find.title)}">')
    return f"<article>{''.join(parts)}</article>"


def _source(image: QImage) -> str:
    photo = not image.hasAlphaChannel()
    return _inline("image/jpeg" if photo else "image/png", encoded(image, photo=photo))


def _inline(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
