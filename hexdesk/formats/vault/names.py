"""File names that Windows, macOS and a notes app's links all accept."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from hexdesk.base.text import folded

_STAND_INS = str.maketrans('"[]\\/:|#^', "'()------", "*?<>")
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))")
# In bytes. With its folders, a note leaves half of Windows' 260 letters to the vault's own path.
_LONGEST_NAME, LONGEST_FOLDER = 72, 32


def safe_name(name: str, longest: int = _LONGEST_NAME) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split())).replace(": ", " - ")
    name = "".join(filter(str.isprintable, name.translate(_STAND_INS))).replace("%%", "%")
    name = " ".join(name.encode()[:longest].decode(errors="ignore").split()).strip(". ")
    # A link to `Map.md` or `Map.png` would be read as one to a file of that type.
    name = re.sub(r"(?i)\.(md|png|jpe?g|pdf)$", r" \1", name)
    return _DEVICE.sub(r"\1_", name) or "Unnamed"


def name_key(name: str) -> str:
    """The same for any two names that some system takes for one."""
    return folded(unicodedata.normalize("NFC", name.strip()))


def free_name(wanted: Iterable[str], taken: set[str], longest: int = _LONGEST_NAME) -> str:
    """The first that is free, or else the first with a number. It is added to `taken`."""
    names = (safe_name(name, longest) for name in wanted)
    first = next(names)
    numbered = (f"{first} ({number})" for number in count(2))
    name = next(at for at in chain([first], names, numbered) if name_key(at) not in taken)
    taken.add(name_key(name))
    return name


def stem_of(path: str) -> str:
    return unicodedata.normalize("NFC", path.rpartition("/")[2].rpartition(".")[0])
