"""A map as Tiled's own users would have it, without what hexdesk's export adds for its looks."""

from xml.etree import ElementTree

HEX_WIDTH = 32
LAYERS = "Terrain", "Things"


def make_plain(path):
    """One tile layer; and one of objects, with a tile and a text for a site, and a line for a path.

    Tiles are cut to the size of the grid, and custom properties are dropped.
    """
    tree = ElementTree.parse(path)
    root, tileset = tree.getroot(), tree.find("tileset")
    size = {side: root.get(f"tile{side}") for side in ("width", "height")}
    padding = (int(tileset.get("tilewidth")) - int(size["width"])) // 2
    tileset.attrib |= {f"tile{side}": pixels for side, pixels in size.items()}
    tileset.attrib |= {"margin": str(padding), "spacing": str(2 * padding)}

    things = ElementTree.Element("objectgroup", name=LAYERS[1], draworder="index")
    for group in root.findall("objectgroup"):
        for thing in group.findall("object"):
            is_glow = "gid" in thing.attrib and "names" in group.get("name")
            if not is_glow and thing.find("point") is None:
                thing.attrib |= size if "gid" in thing.attrib else {}
                thing.attrib.pop("name", None)  # or Tiled would draw a tag, besides the text
                things.append(thing)
    for layer in root.findall("objectgroup") + root.findall("layer")[1:]:
        root.remove(layer)
    root.remove(root.findall("tileset")[1])  # it only serves the layers that have gone
    root.append(things)
    for element in list(root.iter()):
        element.attrib.pop("fontfamily", None)
        for extra in element.findall("properties") + element.findall("tileoffset"):
            element.remove(extra)
    tree.write(path, "utf-8", xml_declaration=True)
