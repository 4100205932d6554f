"""Worlds of our own, written as each version of Azgaar's generator writes its files.

An oval island, with grass in the west, taiga in the east and a mountain in the north. Westmark and
Eastmark share it, a road joins their capitals, and a river runs south from the mountain.
"""

import json
import random

import numpy as np

from hexdesk.formats.azgaar.cells import CellTable, pack_of

SPACING = 10
BIOMES = [
    "Marine",
    "Hot desert",
    "Cold desert",
    "Savanna",
    "Grassland",
    "a",
    "b",
    "c",
    "d",
    "Taiga",
]
LEGEND = "<p>A <b>lich</b> sleeps here.</p>"


class Island:
    def __init__(self, columns=32, rows=20, villages=0):
        rng = random.Random(1)
        self.width, self.height = self.size = columns * SPACING, rows * SPACING
        lattice = [(x + 0.5, y + 0.5) for y in range(rows) for x in range(columns)]
        jitter = [(rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)) for _ in lattice]
        self.points = ((np.array(lattice) + jitter) * SPACING).round(2)
        shares = self.points / self.size
        inland = (0.36 - np.hypot(*(shares - 0.5).T)) * rows
        peak = np.hypot(*(shares - (0.5, 0.3)).T) < 0.08
        self.heights = np.where(inland > 0, 30 + 48 * peak, 10)
        self.shore = np.select([inland > 1, inland > 0, inland > -1, inland > -2], [2, 1, -1, -2])
        across, down = (range(0, side + 1, 20) for side in self.size)
        self.boundary = [[x, y] for x in across for y in (-10, self.height + 10)]
        self.boundary += [[x, y] for y in down for x in (-10, self.width + 10)]
        none = np.zeros(len(lattice), int)
        grid = CellTable(self.points, self.heights, self.shore, none, none > 0, none, none, SPACING)
        self.pack, self.sources = pack_of(grid, np.array(self.boundary))
        land, east = self.heights[self.sources] >= 20, self.pack[:, 0] > self.width / 2
        self.biome, self.state = np.where(east, 9, 4) * land, (1 + east) * land
        self.road = [self.at(x, 0.5) for x in (0.3, 0.5, 0.7)]
        self.river = [self.at(0.45, y / 100) for y in range(35, 95, 5)]
        self.burgs = [
            {"i": 1, "name": "Ost", "capital": 1, "state": 1, "population": 4.2, "walls": 1},
            {"i": 2, "name": "Vey", "capital": 1, "state": 2, "population": 9},
            {"i": 3, "name": "Gone", "removed": True},
            *({"i": 4 + n, "name": f"Thorp {n}", "population": 1} for n in range(villages)),
        ]
        spots = [self.at(rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7)) for _ in self.burgs]
        for burg, (x, y) in zip(self.burgs, self.road[::2] + spots, strict=False):
            burg.update(x=x, y=y)
        self.trails = [[at, self.road[1]] for at in spots[: villages // 2]]

    def at(self, across, down):
        return [across * self.width, down * self.height]

    def lists(self, *, newest):
        """The newest versions keep each note with its subject."""
        (x, y), (label_x, label_y) = self.at(0.6, 0.7), self.at(0.1, 0.1)
        cells = [int(np.hypot(*(self.pack - at).T).argmin()) for at in self.river]
        tomb = {"name": "Black Tomb", "note": LEGEND} if newest else {}
        routes = [("roads", self.road), ("searoutes", [[5, 5], [90, 5]])]
        routes += [("smugglers", [self.road[2], [x, y]]), *(("trails", at) for at in self.trails)]
        return {
            "notes": [] if newest else [{"id": "marker0", "name": "Black Tomb", "legend": LEGEND}],
            "features": [0, {"i": 1, "type": "ocean"}],
            "states": [
                {"i": 0, "name": "Neutrals"},
                {"i": 1, "name": "Westmark", "color": "#aa0000", "capital": 1},
                {"i": 2, "name": "Eastmark", "color": "url(#hatch3)", "capital": 2},
            ],
            "burgs": [0, *self.burgs],
            "rivers": [{"i": 1, "name": "Ash", "type": "River", "cells": cells}],
            "markers": [
                {"i": 0, "type": "dungeons", "x": x, "y": y, **tomb},
                {"i": 1, "type": "inns", "x": self.road[1][0], "y": self.road[1][1]},
            ],
            "routes": [
                {"i": n, "group": group, "points": [[*at, 0] for at in points]}
                for n, (group, points) in enumerate(routes)
            ],
            "addedLabels": [{"i": 1, "x": label_x, "y": label_y, "label": {"text": "Grey Sea"}}],
        }

    def _old_picture(self, lists):
        def path(name, points):
            return f'<path id="{name}" d="M{"L".join(f"{at[0]},{at[1]}" for at in points)}"/>'

        routes = (f'<g id="{at["group"]}">{path("r1", at["points"])}</g>' for at in lists["routes"])
        markers = (
            f'<use id="markerElement{at["i"]}" xlink:href="#marker_{at["type"]}" '
            f'data-x="{at["x"]}" data-y="{at["y"]}"/>'
            for at in lists["markers"]
        )
        banks = [[x - 1, y] for x, y in self.river] + [[x + 1, y] for x, y in self.river[::-1]]
        line = path("textPath_label1", [self.at(0.05, 0.1), self.at(0.15, 0.1)])
        return (
            f'<g id="textPaths">{line}</g><g id="rivers">{path("river1", banks)}</g>\n'
            f'<g id="routes">{"".join(routes)}</g><g id="markers">{"".join(markers)}</g>'
            '<g id="labels"><g id="addedLabels"><text id="label1"><textPath '
            'xlink:href="#textPath_label1"><tspan>Grey</tspan><tspan>Sea</tspan></textPath></text>'
            "</g></g>"
        )

    def saved(self, version="1.154.0"):
        newest = version == "1.154.0"
        lists, lines = self.lists(newest=newest), [""] * 53
        lines[0] = (
            f"{version}|File can be loaded in azgaar.github.io|1|2|{self.width}|{self.height}|3"
        )
        if newest:
            units = {"distance": {"unit": "km", "scale": 1.609344}}
            lines[1] = json.dumps({"lore": {"name": "Oval"}, "units": units})
            lines[3] = json.dumps([{"i": n, "name": name} for n, name in enumerate(BIOMES)])
        else:
            lines[1] = 'mi|1|square|ft|2|F|||||||1000|1||||||{"era":"a|b"}|Oval'
            lines[3] = f"#466eab|0|{','.join(BIOMES)}"
        drawn = self._old_picture(lists) if version == "1.4" else "<g/>\n<svg></svg>"
        if version == "1.4":
            lists["notes"][0]["id"] = "markerElement0"
            del lists["rivers"][0]["cells"], lists["routes"], lists["markers"], lists["addedLabels"]
        lines[5] = f'<svg id="map">{drawn}</svg>'
        grid = {"spacing": SPACING, "boundary": self.boundary, "points": self.points.tolist()}
        lines[6] = json.dumps(grid)
        some = np.full(len(self.points), 9)
        arrays = self.heights, some, some, self.shore, some, self.biome, self.state
        for at, values in zip((7, 8, 9, 10, 11, 16, 25), arrays, strict=True):
            lines[at] = ",".join(map(str, values))
        for at, name in zip((4, 12, 14, 15, 32, 35, 37, 47), self.lists(newest=True), strict=True):
            lines[at] = json.dumps(lists[name]) if name in lists else ""
        return "\r\n".join(lines[:33] if version == "1.4" else lines)

    def exported(self, kind="Full"):
        info = {"description": "Azgaar's Fantasy Map Generator output", "mapName": "Oval"}
        info |= {"width": self.width, "height": self.height}
        heights, shore = self.heights.tolist(), self.shore.tolist()
        if kind == "GridCells":
            cells = [
                {"h": h, "t": t, "temp": 9, "prec": 9} for h, t in zip(heights, shore, strict=True)
            ]
            return json.dumps(
                {"info": info, "cells": {"cells": cells, "points": self.points.tolist()}}
            )
        columns = (at.tolist() for at in (self.pack, self.sources, self.biome, self.state))
        pack = self.lists(newest=False)
        pack["cells"] = [
            {"p": point, "h": heights[source], "t": shore[source], "biome": biome, "state": state}
            for point, source, biome, state in zip(*columns, strict=True)
            if kind != "Minimal"
        ]
        if kind == "PackCells":
            return json.dumps({"info": info, "cells": pack})
        rest = {"notes": pack.pop("notes"), "biomesData": {"name": BIOMES}}
        settings = {"distanceUnit": "Leagues", "distanceScale": str(1 / 3)}
        return json.dumps({"info": info, "settings": settings, "pack": pack, **rest})
