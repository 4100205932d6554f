"""Joins the files of `resources/browser` into one HTML document, which fetches nothing."""

import hashlib
import json
from base64 import b64encode
from string import Template
from typing import Any, NamedTuple

from hexdesk.base.bundled import RESOURCES
from hexdesk.export.typeset.style import ICON_CREDIT

_FOLDER = RESOURCES / "browser"
_SCRIPTS = ("tiles", "living", "map", "gestures", "sheets", "live", "main")
_FONTS = {"cinzel": "Cinzel_700Bold.ttf", "alegreya": "Alegreya_700Bold.ttf"}


class WebDocument(NamedTuple):
    html: bytes
    policy: str  # of content security: only its own script and style sheet may run


def web_document(contents: dict[str, Any] | None, still: bytes = b"") -> WebDocument:
    """With no `contents` it is the live page, whose server states the policy.

    `still` is a JPEG of the map, for viewers of attachments that run no script.
    """
    fonts = {
        key: as_text((RESOURCES / "fonts" / name).read_bytes()) for key, name in _FONTS.items()
    }
    style = Template(_read("page.css")).substitute(fonts)
    script = "\n".join(['"use strict";', *(_read(f"{name}.js") for name in _SCRIPTS)])
    pictures = "data:" if contents else "data: 'self'"
    policy = (
        f"default-src 'none'; script-src {_hashed(script)}; style-src {_hashed(style)}; "
        f"img-src {pictures}; font-src data:; base-uri 'none'; form-action 'none'"
    )
    data = json.dumps(contents, separators=(",", ":"), ensure_ascii=False)
    stated = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    html = Template(_read("page.html")).substitute(
        policy=stated if contents else "",
        style=style,
        script=script,
        contents=data.replace("<", "\\u003c"),  # so that no text can end its element
        still=f'<img src="data:image/jpeg;base64,{as_text(still)}" alt="The map">' if still else "",
        credit=ICON_CREDIT,
    )
    return WebDocument(html.encode(), policy)


def as_text(data: bytes) -> str:
    return b64encode(data).decode()


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


def _hashed(source: str) -> str:
    return f"'sha256-{as_text(hashlib.sha256(source.encode()).digest())}'"
