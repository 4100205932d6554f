"""Tiled's two syntaxes. XML is translated to and from the shape of the JSON one."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hexdesk.base.errors import Refusal
from hexdesk.formats.files.parsing import NOT_XML, parse_json, parse_xml
from hexdesk.formats.files.source import Source

Content = dict[str, Any]

_DEEPEST = 60
_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LAYER_TAGS = {kind: tag for tag, kind in _LAYER_TYPES.items()}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_NESTED = ("layers", *_LISTS.values())
_PACKING = ("encoding", "compression")
_IMAGE_ATTRIBUTES = {"image": "source", "imagewidth": "width", "imageheight": "height"}
_MAX_ELEMENTS = 500_000  # each takes a kilobyte to check
_ELEMENTS = ("<object", "<tile id", "<tileset", "<layer", "<group", "<imagelayer", "<chunk")


def content_of(source: Source) -> Content:
    """Of a map, a tile set or a template."""
    data = source.markup()
    if source.head.startswith(b"<"):
        _check_elements(sum(map(data.count, _ELEMENTS)))
        root = parse_xml(data, len(source.data))
        return _read(root, 0) | {"type": root.tag}
    if not isinstance(content := parse_json(data), dict):
        raise Refusal("this is not a Tiled file")
    _check_elements(_elements_in(content))
    return content


def _elements_in(content: Content) -> int:
    count, unread = 0, [content]
    while unread and count <= _MAX_ELEMENTS:
        if isinstance(item := unread.pop(), dict):
            for parts in map(item.get, (*_NESTED, "chunks")):
                if isinstance(parts, list | dict):
                    count += len(parts)
                    unread += parts
    return count


def _check_elements(count: int) -> None:
    if count > _MAX_ELEMENTS:
        raise Refusal(
            "the file has too many objects, layers, chunks and tiles; "
            f"the limit is {_MAX_ELEMENTS:,}"
        )


def _read(element: Element, depth: int) -> Content:
    if depth > _DEEPEST:
        raise Refusal("the file is nested too deeply")
    content: Content = {name: value for name, value in element.items() if name not in _NESTED}
    for child in element:
        tag = child.tag
        if tag == "properties":
            content[tag] = {one.get("name", ""): _value(one, depth + 1) for one in child}
        elif tag in _LAYER_TYPES:
            layer = _read(child, depth + 1) | {"type": _LAYER_TYPES[tag]}
            content.setdefault("layers", []).append(layer)
        elif tag in _LISTS and element.tag != "template":
            content.setdefault(_LISTS[tag], []).append(_read(child, depth + 1))
        elif tag in ("tileoffset", "tileset", "object"):
            content[tag] = _read(child, depth + 1)
        elif tag == "image":
            content["image"] = child.get("source", "")
            content["imagedata"] = child.findtext("data", "")
            content["transparentcolor"] = child.get("trans", "")
        elif tag == "data":
            chunks = [{**one.attrib, "data": _cells(one)} for one in child.iterfind("chunk")]
            content |= {**child.attrib, "data": _cells(child), "chunks": chunks}
        elif tag in ("polygon", "polyline"):
            pairs = (point.partition(",") for point in child.get("points", "").split())
            content[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "text":
            content[tag] = {**child.attrib, "text": child.text or ""}
    return content


def _value(element: Element, depth: int) -> Any:
    """A property of a class holds more properties, and one of several lines is a text node."""
    if element.find("properties") is not None:
        return _read(element, depth)["properties"]
    return element.get("value", element.text or "")


def _cells(element: Element) -> str:
    """The oldest form, with an element for each cell, becomes CSV."""
    listed = ",".join(tile.get("gid", "0") for tile in element.iterfind("tile"))
    return listed or (element.text or "").strip()


def as_json(content: Content) -> bytes:
    return json.dumps(content).encode()


def as_xml(content: Content) -> bytes:
    root = Element("map")
    _write(root, content)
    indent(root, " ")
    text = NOT_XML.sub("", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _write(element: Element, content: Content) -> None:
    tags = {name: tag for tag, name in _LISTS.items()}
    for name, value in content.items():
        if name == "properties":
            listed = SubElement(element, name)
            for one in value:
                SubElement(listed, "property", one | {"value": as_text(one["value"])})
        elif name == "layers":
            for layer in value:
                _write(SubElement(element, _LAYER_TAGS[layer["type"]]), layer)
        elif name in tags:
            for one in value:
                _write(SubElement(element, tags[name]), one)
        elif name == "image":
            image = {to: str(content[key]) for key, to in _IMAGE_ATTRIBUTES.items()}
            SubElement(element, name, image)
        elif name == "data":
            SubElement(element, name, {key: content[key] for key in _PACKING}).text = value
        elif name == "polyline":
            SubElement(element, name, points=" ".join(f"{at['x']},{at['y']}" for at in value))
        elif name == "text" and element.tag == name:
            element.text = value
        elif name in ("text", "tileoffset"):
            _write(SubElement(element, name), value)
        elif name == "point":
            SubElement(element, name)
        elif name not in (*_IMAGE_ATTRIBUTES, *_PACKING) and (
            name != "type" or element.tag in ("tile", "object")
        ):
            element.set(name, str(int(value) if isinstance(value, bool) else value))


def as_text(value: Any) -> str:
    """A property's value as XML spells it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
