"""HTML, as other programs' note editors leave it, turned into the Markdown of our notes."""

import re
from collections.abc import Sequence
from html import unescape
from html.parser import HTMLParser

_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_BLOCKS = {"p", "div", "pre", "blockquote", "dt", "dd", "caption", "li", "ul", "ol", "hr"}
_EMPHASES = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "strike": "~~", "del": "~~"}
_STYLED = {
    "**": re.compile("(?<!-)font-weight:(?:bold|[6-9]00)"),
    "*": re.compile("(?<!-)font-style:italic"),
    "~~": re.compile("line-through"),
}
_NOT_BOLD = re.compile("(?<!-)font-weight:(?:normal|[1-5]00)")
# Word writes a list as paragraphs, each with its own bullet or number in a span.
_WORD_ITEM, _BULLET = re.compile(r"mso-list:l\d+level([1-9])"), "mso-list:ignore"
_DEEPEST_SPAN = 20
_UNSEEN = {"script", "style", "title"}
_DEEPEST_LIST = 6
_WIDEST_TABLE = 64
# Comments and Word's conditions. The parser is slow on unclosed ones, or fails.
_COMMENTS = re.compile(r"<!--.*?(?:-->|\Z)|<!\[[^>]*>?", re.DOTALL)
_MARKUP = re.compile(r"[\\*`~]|(?<![^\W_])_|_(?![^\W_])")
_LINE_MARK = re.compile(r"^(?=#{1,6} |>)", re.MULTILINE)
_SPACES = re.compile(r"[^\S\n]+")
LINE_BREAK = re.compile(r"</?br\s{0,3}/?>", re.IGNORECASE)
_STRUCTURE = "|".join(sorted({*_BLOCKS, *_HEADINGS, "table", "thead", "tbody", "tr", "td", "th"}))
_INLINE = "|".join([*_EMPHASES, "a", "u", "br", "span", "font", "img", "sup", "sub", "code"])
_ATTRIBUTES = r"(?:\s[^<>=]{0,40}=[^<>]{0,2000})?\s?/?>"
_BLOCK_TAG = re.compile(rf"</?(?:{_STRUCTURE}){_ATTRIBUTES}", re.IGNORECASE)
_TAG = re.compile(rf"(</?(?:{_STRUCTURE}|{_INLINE}){_ATTRIBUTES})", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[0-9a-fA-F]{2,5}|[a-zA-Z]{2,8});")
_NO_LETTER = re.compile(r"&(?=#\d{9})")  # Python's `unescape` fails on a very long number


def unescaped(html: str) -> str:
    return unescape(_NO_LETTER.sub("&amp;", html))


def has_html(text: str) -> bool:
    return bool(("<" in text and _TAG.search(text)) or ("&" in text and _ENTITY.search(text)))


def without_html(text: str) -> str:
    """Typed text that may hold some HTML, as Markdown. `<name>` and `a < b` stay as they are."""
    if not has_html(text):
        return text
    broken = re.sub(rf"(?i) ?{LINE_BREAK.pattern} ?\n?", "\n", text)
    if not _TAG.search(broken):
        return _ENTITY.sub(lambda entity: unescape(entity[0]), broken).strip()
    pieces = _TAG.split(text if _BLOCK_TAG.search(text) else broken.replace("\n", "<br>"))
    pieces[::2] = (words.replace("<", "&lt;") for words in pieces[::2])
    return markdown_of("".join(pieces))[0]


def markdown_of(html: str) -> tuple[str, int]:
    """The notes, and how many pictures were left out of them."""
    converter = _Converter()
    tagged, end, rest = _NO_LETTER.sub("&amp;", _COMMENTS.sub("", html)).rpartition(">")
    converter.feed(tagged + end + rest.replace("<", "&lt;"))
    converter.close()
    return converter.markdown(), converter.pictures


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    width = min(max(map(len, rows)), _WIDEST_TABLE)

    def line(cells: Sequence[str]) -> str:
        fitted = [*cells[: width - 1], " ".join(cells[width - 1 :])]
        fitted += [""] * (width - len(fitted))
        return "| " + " | ".join(" ".join(c.split()).replace("|", "\\|") for c in fitted) + " |"

    return "\n".join([line(rows[0]), line(["---"] * width), *map(line, rows[1:])])


class _Converter(HTMLParser):
    """Keeps no tree: pasted HTML is seldom nested properly, and any block ends the one before."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures = 0
        self._blocks: list[str] = []
        self._runs: list[tuple[str, list[str]]] = []  # of the open block: marks and words
        self._spans: list[tuple[str, list[str]]] = []  # the open ones: kind and marks
        self._prefix = ""
        self._lists: list[int | None] = []  # the last number of each; None for bullets
        self._after_item = False
        self._rows: list[list[str]] = []
        self._open = dict.fromkeys(("table", "pre", "blockquote", *_UNSEEN), 0)
        self._address = ""

    def markdown(self) -> str:
        self._end_table()
        return "".join(self._blocks).strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        style = "".join((dict(attrs).get("style") or "").lower().split())
        if tag in _EMPHASES or tag == "span":
            self._start_span(tag, style)
        elif tag == "p" and not self._open["table"] and (item := _WORD_ITEM.search(style)):
            self._end_block()
            self._prefix = "    " * min(int(item[1]) - 1, _DEEPEST_LIST) + "- "
        elif tag == "a":
            self._address = dict(attrs).get("href") or ""
        elif tag == "img":
            self.pictures += 1
        elif tag == "br":
            self._write("\n")
        elif self._open["table"]:
            self._start_in_table(tag)
        elif tag in _BLOCKS or tag in _HEADINGS or tag == "table":
            self._start_block(tag)
        if tag in self._open:
            self._open[tag] += 1

    def _start_span(self, tag: str, style: str) -> None:
        """Word processors say by a style what browsers say by a tag, and may unsay a tag."""
        marks = [mark for mark, styled in _STYLED.items() if styled.search(style)]
        if tag in _EMPHASES and not (_EMPHASES[tag] == "**" and _NOT_BOLD.search(style)):
            marks.append(_EMPHASES[tag])
        self._spans.append((_EMPHASES.get(tag, tag), marks + [_BULLET] * (_BULLET in style)))
        del self._spans[:-_DEEPEST_SPAN]

    def _start_in_table(self, tag: str) -> None:
        if self._open["table"] == 1 and tag in ("tr", "td", "th"):
            self._end_cell()
            if tag == "tr" or not self._rows:
                self._rows.append([])
            if tag != "tr":
                self._rows[-1].append("")
        elif tag in _BLOCKS or tag in ("td", "th"):
            self._write(" ")

    def _start_block(self, tag: str) -> None:
        self._end_block()
        if tag in _HEADINGS:
            self._prefix = _HEADINGS[tag]
        elif tag in ("ul", "ol"):
            self._lists.append(0 if tag == "ol" else None)
        elif tag == "li":
            number = self._lists[-1] if self._lists else None
            if number is not None:
                self._lists[-1] = number + 1
            indent = "    " * min(max(len(self._lists) - 1, 0), _DEEPEST_LIST)
            self._prefix = indent + ("- " if number is None else f"{number + 1}. ")
        elif self._prefix.startswith("#"):
            self._prefix = ""
        if tag == "hr":
            self._add("---")

    def handle_endtag(self, tag: str) -> None:
        if tag in _EMPHASES or tag == "span":
            kinds = [kind for kind, _ in self._spans]
            if (kind := _EMPHASES.get(tag, tag)) in kinds:
                del self._spans[-1 - kinds[::-1].index(kind)]
        elif tag == "a" and self._address.startswith(("http:", "https:")):
            if not (self._runs and self._runs[-1][1][-1].strip() == self._address):
                self._write(f" ({self._address})")
        elif tag == "table" and self._open[tag] == 1:
            self._end_table()
        elif not self._open["table"] and (tag in _BLOCKS or tag in _HEADINGS):
            self._end_block()
            self._prefix = ""
            if tag in ("ul", "ol") and self._lists:
                self._lists.pop()
                self._after_item &= bool(self._lists)
        if self._open.get(tag):
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in _UNSEEN):
            words = data if self._open["pre"] else data.replace("\n", " ")
            self._write(words if words == self._address else _MARKUP.sub(r"\\\g<0>", words))

    def _write(self, words: str) -> None:
        open_marks = dict.fromkeys(mark for _, marks in self._spans for mark in marks)
        marks = "" if self._prefix.startswith("#") else "".join(open_marks)
        if _BULLET in open_marks:
            if number := re.match(r"\d{1,4}(?=[.)])", words.strip()):
                self._prefix = self._prefix.replace("- ", f"{number[0]}. ")
        elif self._runs and self._runs[-1][0] == marks:
            self._runs[-1][1].append(words)
        else:
            self._runs.append((marks, [words]))

    def _take_text(self) -> str:
        runs, self._runs = self._runs, []
        text = "".join(
            "\n".join(_emphasised(line, marks) for line in "".join(words).split("\n"))
            for marks, words in runs
        )
        return "\n".join(line.strip() for line in _SPACES.sub(" ", text).strip().split("\n"))

    def _end_block(self) -> None:
        if text := _LINE_MARK.sub(r"\\", self._take_text()):
            if self._prefix.startswith("#"):
                text = text.replace("\n", " ")
            quote = "> " if self._open["blockquote"] else ""
            item = self._prefix.endswith(("- ", ". "))
            self._add(quote + self._prefix + text, item=item)
            self._prefix = ""

    def _add(self, block: str, *, item: bool = False) -> None:
        self._blocks += ["\n" if item and self._after_item else "\n\n", block]
        self._after_item = item

    def _end_cell(self) -> None:
        if self._rows and self._rows[-1]:
            self._rows[-1][-1] += self._take_text()
        else:
            self._end_block()  # a caption

    def _end_table(self) -> None:
        self._end_cell()
        if rows := [row for row in self._rows if any(row)]:
            self._add(markdown_table(rows))
        self._rows = []


def _emphasised(line: str, marks: str) -> str:
    """Markdown's marks must touch their words."""
    words = line.strip()
    return line.replace(words, marks + words + marks[::-1], 1) if words and marks else line
