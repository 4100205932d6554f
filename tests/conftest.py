import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


@pytest.fixture
def samples():
    """Other people's files, which lie beside the checkout and are not part of the project."""
    if not SAMPLES.is_dir():
        pytest.skip("the folder of third-party samples is not beside this checkout")
    return SAMPLES


@pytest.fixture(scope="session")
def qapp_args():
    """Two screens that nobody sees. The path is relative because Qt splits it at colons."""
    screens = os.path.relpath(Path(__file__).parent / "ui" / "screens.json")
    return ["hexdesk", "-platform", f"offscreen:configfile={screens}"]
