"""`python -m tests.render.look` renews the reference pictures that no longer match."""

from PySide6.QtGui import QGuiApplication

from tests.render.look.pictures import FOLDER, PICTURES, POSTERS

application = QGuiApplication(["hexdesk", "-platform", "offscreen"])
for picture in PICTURES + POSTERS:
    image = picture.drawn()
    # Half the tolerance, so that what is left of it still covers other systems.
    if not picture.file.exists() or picture.excess(image) > 0.5:
        image.save(picture.file, optimize=True)
        print("renewed", picture.file.name)
for unused in set(FOLDER.glob("*.png")) - {picture.file for picture in PICTURES + POSTERS}:
    unused.unlink()
    print("removed", unused.name)
