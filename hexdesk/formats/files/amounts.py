"""How much XML or JSON may hold. It is counted first, since parsing costs far more.

A real file is large because of its hexes, objects, points or cells. So each mark of one allows
for a little more, and a file that is large without them is refused.
"""

from hexdesk.base.errors import Refusal

_MAX_TAGS, _MAX_ATTRIBUTES = 5_000_000, 10_000_000
_MAX_OBJECTS, _MAX_VALUES = 10_000_000, 70_000_000
_FOREIGN_TAGS, _FOREIGN_PARTS, _FOREIGN_TEXTS = 200_000, 1_000_000, 5_000_000
_FIELDS_EACH, _OBJECTS_EACH = 50, 4  # for each mark
# For each byte of a packed file. Real maps have under ten; small files are exempt.
_MOST_PER_BYTE, _HARMLESS = 20, 200_000

_MAP_TAGS = (
    *("<tile", "<object", "<chunk", "<layer", "<data", "<prop", "<po", "<text", "<image"),  # Tiled
    *(
        "<feature",
        "<l",
        "<shape",
        "<p ",
        "<p>",
        "<note",
        "<terrain",
        "<information",
    ),  # Worldographer
    *("<path", "<use"),  # Azgaar
)
_MAP_KEYS = ('"source"', '"label"', '"q"', '"i"', '"x"', '"name"', '"range"')


def check_xml(text: str, file_size: int) -> None:
    tags, attributes = text.count("<"), text.count("=")
    _check(tags, _MAX_TAGS, "XML tags")
    _check(attributes, _MAX_ATTRIBUTES, "XML attributes")
    if tags + attributes > (limit := _HARMLESS + _MOST_PER_BYTE * file_size):
        raise Refusal(
            f"the file unpacks to {tags + attributes:,} XML tags and attributes; the limit for a "
            f"file of its size is {limit:,}"
        )
    if tags > _FOREIGN_TAGS or attributes > _FOREIGN_PARTS:
        marks = sum(map(text.count, _MAP_TAGS))
        check_foreign_xml(tags - text.count("</"), attributes, marks)


def check_foreign_xml(elements: int, attributes: int, marks: int) -> None:
    _check(elements - marks, _FOREIGN_TAGS, "XML tags that hexdesk has no use for")
    foreign = attributes - _FIELDS_EACH * marks
    _check(foreign, _FOREIGN_PARTS, "XML attributes that hexdesk has no use for")


def check_json(text: str) -> None:
    if len(text) <= _FOREIGN_PARTS:
        return
    _check(text.count(","), _MAX_VALUES, "JSON values")
    objects, texts = text.count("{") + text.count("["), text.count('"') // 2 + text.count(".")
    _check(objects, _MAX_OBJECTS, "JSON objects and lists")
    if objects > _FOREIGN_PARTS or texts > _FOREIGN_TEXTS:
        marks, useless = sum(map(text.count, _MAP_KEYS)), "that hexdesk has no use for"
        _check(objects - _OBJECTS_EACH * marks, _FOREIGN_PARTS, f"JSON objects and lists {useless}")
        _check(texts - _FIELDS_EACH * marks, _FOREIGN_TEXTS, f"JSON texts and fractions {useless}")


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"the file has too many {what}; the limit is {limit:,}")
