"""Small Hex Kit, Hexfriend and Foundry files of our own."""

import base64
import io
import json
import math
from pathlib import Path

import numpy as np
from PIL import Image

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import players_view, reveal_hexes
from hexdesk.formats.files.source import Source


def read(module, content, reading=None):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return module.read_map(Source(Path("map"), data, reading))


def all_revealed(world):
    """The players' map once the GM has brushed the fog off every hex."""
    campaign = Campaign(world)
    campaign.edit("reveal", reveal_hexes(campaign, np.arange(world.grid.rows * world.grid.columns)))
    return players_view(campaign).map.world


def kit_layer(label, tiles, visible=True, size=12):
    sources = (tiles.get(cell) for cell in range(size))
    placed = [source and {"source": source, "rotation": 0, "mirror": False} for source in sources]
    return {"label": label, "visible": visible, "tiles": placed}


def kit_map(*layers, labels=(), notes=(), **fields):
    """4 x 3 hexes of meadow, the last of them blank, under the given layers."""
    base = dict.fromkeys(range(11), "Pack:/P - Meadow/Grass/m_01.png") | {11: "Blank://009.png"}
    info = [{"label": {"text": "", "visible": False}, "data": ""} for _ in range(12)]
    for cell, text, visible in labels:
        info[cell]["label"] = {"text": text, "visible": visible, "fontSize": 30}
    for cell, text in notes:
        info[cell]["data"] = text
    sheets = [kit_layer("Base", base), *layers]
    return {"width": 4, "height": 3, "layers": sheets, "infoLayer": info, **fields}


def friend_map(orientation="flatTop", raised="even", flower=False, gap=0, **fields):
    """5 x 4 hexes, or a flower of radius 2; pines but for water in column 1, row 2."""
    flat, half = orientation == "flatTop", math.ceil if raised == "even" else math.floor
    hexes = {}
    for q in range(-5, 6):
        for r in range(-5, 6):
            column, row = (q, r + half(q / 2)) if flat else (q + half(r / 2), r)
            inside = 0 <= column < 5 and 0 <= row < 4
            if max(abs(q), abs(r), abs(q + r)) <= 2 if flower else inside:
                tile = {"id": "default_pine-forest", "display": "Pineta", "tileset_id": "default"}
                if (column, row) == (1, 2):
                    tile = {"id": "deep-water", "display": "Mare", "bgColor": 0x1040A0}
                hexes[f"{q}:{r}:{-q - r}"] = {"q": q, "r": r, "s": -q - r, "tile": tile}
    field = {
        "orientation": orientation,
        "raised": raised,
        "hexWidth": 50 if flat else 45,
        "hexHeight": 45 if flat else 50,
        "grid": {"gap": gap},
        "mapShape": "flower" if flower else "square",
        "hexesOut": 2,
        "rows": 4,
        "columns": 5,
        "hexes": dict(reversed(hexes.items())),
    }
    return {"saveVersion": 13, "title": "Costa", "TerrainField": field, **fields}


def friend_point(save, q, r):
    field = save["TerrainField"]
    width, height = (field[side] + field["grid"]["gap"] for side in ("hexWidth", "hexHeight"))
    if field["orientation"] == "flatTop":
        return {"x": 0.75 * width * q, "y": height * (r + q / 2)}
    return {"x": width * (q + r / 2), "y": 0.75 * height * r}


def friend_path(save, style, *hexes):
    points = [value for place in hexes for value in friend_point(save, *place).values()]
    return {"points": points, "style": style}


def white_square():
    out = io.BytesIO()
    Image.new("RGBA", (4, 4), "white").save(out, "PNG")
    return "data:image/png;base64," + base64.b64encode(out.getvalue()).decode()


def roll_table(name, *results, formula="", **fields):
    rows = [
        {"type": 0, "weight": 1, "range": [low, high]}
        | (text if isinstance(text, dict) else {"text": text})
        for low, high, text in results
    ]
    return {"name": name, "formula": formula, "replacement": True, "results": rows, **fields}
