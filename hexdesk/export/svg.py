"""The map as an SVG file."""

from dataclasses import replace

from PySide6.QtCore import QSizeF

from hexdesk.base.files import atomic_write
from hexdesk.export.furniture.picture_layout import PictureLayout
from hexdesk.export.job import Job
from hexdesk.export.vector.drawing import FULL_ZOOM, MapDrawing, largest_zoom
from hexdesk.export.vector.svg_device import SvgDevice, SvgPainter, begin_layer

FLATTENED = (
    "The map is too large for its terrain to be drawn as shapes, so that is one picture. "
    "Export a part of the map for full detail."
)


def write_svg(job: Job) -> list[str]:
    """The size that is asked for is only how large it opens: detail is what the map allows."""
    scene, asked = job.scene, PictureLayout(job.scene, job.options)
    zoom = min(asked.scale if scene.is_plan else FULL_ZOOM, FULL_ZOOM, largest_zoom(asked.box))
    hex_size = zoom * scene.world.grid.hex_size[0]
    layout = PictureLayout(scene, job.options.but(width=None, hex_size=hex_size))
    device, drawing = (
        SvgDevice(QSizeF(layout.width, layout.height)),
        MapDrawing(replace(scene, covered=layout.covered()), layout.box, zoom),
    )
    with SvgPainter(device) as painter:
        begin_layer(painter, "Margin")
        layout.draw_furniture(painter)
        drawing.draw(painter, layout.map, progress=job.progress)
        begin_layer(painter, "Ornaments")
        layout.draw_ornaments(painter)
    with atomic_write(job.out) as stream:
        for line in device.document(job.options.title, QSizeF(asked.width, asked.height)):
            stream.write(f"{line}\n".encode())
        job.progress(1)
    return [FLATTENED] if drawing.is_flattened else []
