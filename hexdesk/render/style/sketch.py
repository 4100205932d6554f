"""The style of what players know only from a map that they were given: pencil on a scrap."""

from dataclasses import replace
from functools import lru_cache

from hexdesk.render.style.map_style import CoastStyle, GlyphStyle, MapStyle, Paint, Wash, WayStyle


@lru_cache(maxsize=16)
def sketch_style(style: MapStyle) -> MapStyle:
    """Line art in the paper and pencil that a style has for sketches."""
    paper, pencil, water = style.sketch.paper, style.sketch.pencil, style.sketch.water
    none, bare = Paint(paper, 0), Wash(0, paper, 1)
    return replace(
        style,
        paper=paper,
        ink=pencil,
        halo=paper,
        shadow=0,
        season="",
        freehand=True,
        buildings=None,
        ground=style.ground._replace(land=bare, water=bare),
        coast=CoastStyle(Paint(pencil, 0.9), 0.9, none, none, none, 0, water, ((0.1, 0.5),), ()),
        glyphs=GlyphStyle("pen-looks.json", paper),
        ways=WayStyle(
            **dict.fromkeys(("stream", "river", "bank"), water),
            **dict.fromkeys(("road", "scree", "canyon"), paper),
            **dict.fromkeys(("road_edge", "trail", "border", "rock", "chasm"), pencil),
            border_band=0,
            river_width=0.3,
            own=Wash(0, pencil, 1),
        ),
        text=style.text._replace(water=pencil),
    )


def style_for(style: MapStyle, sketched: bool) -> MapStyle:
    return sketch_style(style) if sketched else style
