"""What a `SecondProcess` runs. It is told a picture, and then which bands to draw."""

import os
import pickle
import signal
import sys
import traceback
from pathlib import Path

from hexdesk.base.memory import lasting
from hexdesk.export.headless import start_qt
from hexdesk.export.raster.picture import Bands, picture_plan
from hexdesk.export.raster.png import compressed


def main() -> int:
    """Standard input and output are opened by number, since a windowed program has no streams."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its pipe is closed
    try:
        with os.fdopen(0, "rb") as orders:
            with lasting():
                start_qt()
                scene, options, folder = pickle.load(orders)
                bands = Bands(scene, picture_plan(scene, options))
            while True:
                os.write(1, b".")  # ready for another
                band = compressed(bands.band(index := pickle.load(orders)))
                Path(folder, str(index)).write_bytes(pickle.dumps(band))
    except (EOFError, OSError):  # the picture is finished, or given up
        return 0
    except Exception:  # Windows would show it in a box, and wait
        traceback.print_exc()
        return 1


if __name__ == "__main__":
    sys.exit(main())
