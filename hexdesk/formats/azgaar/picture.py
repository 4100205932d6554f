"""Older versions keep routes, rivers, markers and labels only in the map's SVG."""

import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from hexdesk.formats.azgaar.content import (
    AzgaarContent,
    LabelEntry,
    LineEntry,
    MarkerEntry,
    entries,
)
from hexdesk.formats.files.parsing import parse_xml
from hexdesk.grid.hexes import Floats

_GROUP_TAG = re.compile(r"<g\b[^<>]*>|</g>")
_PREFIX = re.compile(r"(?<=\s)(?:xlink|ns\d+|xml):(?=\w+=)")
_COMMAND = re.compile(r"[MLCQST]([^A-DF-Za-df-z]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d{1,2})?")
_ADDED_LABEL = re.compile(r"label\d+")


def add_what_is_only_drawn(content: AzgaarContent, svg: str) -> None:
    report = content.report
    if not content.routes:
        content.routes = list(entries(LineEntry, list(_routes(svg)), report))
    if not content.markers:
        content.markers = list(entries(MarkerEntry, list(_markers(svg)), report))
    if not content.labels:
        content.labels = list(entries(LabelEntry, list(_labels(svg)), report))
    if not (content.cells.numbered and any(at.cells or at.points for at in content.rivers)):
        named = {at.i: at.model_dump(exclude={"cells"}) for at in content.rivers}
        drawn = [named.get(river["i"], {}) | river for river in _rivers(svg)]
        content.rivers = list(entries(LineEntry, drawn, report)) or content.rivers


def _group(svg: str, name: str) -> Element:
    """Parsed alone, since the whole picture can take seconds. Empty if it is not there."""
    start, depth = svg.find(f'<g id="{name}"'), 0
    for tag in _GROUP_TAG.finditer(svg, start) if start >= 0 else ():
        depth += -1 if tag[0] == "</g>" else not tag[0].endswith("/>")
        if not depth:
            text = _PREFIX.sub("", svg[start : tag.end()]).replace("&nbsp;", " ")
            return parse_xml(text, len(text))
    return Element("g")


def _points(path: Element) -> Floats:
    """Where each piece of a path ends. The generator writes absolute coordinates."""
    ends = (_NUMBER.findall(numbers)[-2:] for numbers in _COMMAND.findall(path.get("d", "")))
    return np.array([end for end in ends if len(end) == 2], float).reshape(-1, 2).clip(-1e6, 1e6)


def _number(text: str | None, default: float = 0) -> float:
    found = _NUMBER.search((text or "")[:30])
    return float(found[0]) if found else default


def _serial(element: Element) -> int:
    return int(abs(_number(element.get("id"))))


def _hidden(*elements: Element) -> bool:
    return any(
        at.get("display") == "none" or re.search(r"display:\s*none", at.get("style", ""))
        for at in elements
    )


def _routes(svg: str) -> Iterator[dict[str, Any]]:
    for group in _group(svg, "routes"):
        for path in group.iter("path"):
            points, hidden = _points(path).tolist(), _hidden(group, path)
            yield {"i": _serial(path), "group": group.get("id"), "points": points, "hidden": hidden}


def _rivers(svg: str) -> Iterator[dict[str, Any]]:
    """Each is drawn as its outline, down one bank and up the other."""
    for path in _group(svg, "rivers").iter("path"):
        banks = _points(path)
        middle = (banks + banks[::-1])[: len(banks) // 2] / 2
        yield {"i": _serial(path), "points": middle.tolist()}


def _markers(svg: str) -> Iterator[dict[str, Any]]:
    for use in _group(svg, "markers").iter("use"):
        yield {
            "i": _serial(use),
            "x": use.get("data-x", use.get("x")),
            "y": use.get("data-y", use.get("y")),
            "type": use.get("data-id", use.get("href", "")).removeprefix("#marker").strip("_"),
        }


def _labels(svg: str) -> Iterator[dict[str, Any]]:
    """Those that the author added. The names of towns and states come with them."""
    if 'id="label' not in svg.replace('id="labels"', ""):
        return
    lines = {f"#{path.get('id')}": path for path in _group(svg, "textPaths")}
    for group in _group(svg, "labels"):
        for text in group.iterfind("text"):
            along = text.find("textPath")
            if along is None or not _ADDED_LABEL.fullmatch(text.get("id", "")):
                continue
            if not len(points := _points(lines.get(along.get("href", ""), along))):
                continue
            moved = [*map(float, _NUMBER.findall(text.get("transform", ""))), 0, 0][:2]
            x, y = points.mean(axis=0) + moved
            across, down = points[-1] - points[0]
            size = _number(group.get("data-size") or group.get("font-size"), 18)
            yield {
                "i": _serial(text),
                "x": x,
                "y": y,
                "text": " ".join(" ".join(along.itertext()).split()),
                "group": group.get("id"),
                "angle": math.degrees(math.atan2(down, across)),
                "pixels": size * _number(along.get("font-size"), 100) / 100 or None,
                "hidden": _hidden(group, text),
            }
