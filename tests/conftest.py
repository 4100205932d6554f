import os
import secrets
from pathlib import Path

import ifaddr
import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program has it
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no test asks the real system to stay awake
ifaddr.get_adapters = list  # nor finds a real network to share on, whatever it clicks

ROOT = Path(__file__).resolve().parents[1]
os.environ["PYTHONPATH"] = str(
    ROOT
)  # programs that tests start use this checkout, installed or not
if os.name == "nt":  # where the offscreen platform has no fonts but those of this folder
    os.environ["QT_QPA_FONTDIR"] = str(ROOT / "resources" / "fonts")
SAMPLES = ROOT.parent / "shared" / "samples"


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """For fixtures of a wider scope than `data_folder`."""
    os.environ["HEXDESK_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Recovery data, backups and logs never go to the user's real folder, nor to another test's."""
    folder = tmp_path_factory.getbasetemp() / "data" / secrets.token_hex(6)
    monkeypatch.setenv("HEXDESK_DATA", str(folder))
    return folder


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
