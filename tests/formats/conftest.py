import pytest

from hexdesk.formats.registry import import_map


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(write):
    """Import a text; gives the world, and the report as one string."""

    def load(content, name="file.txt"):
        imported = import_map(write(content, name))
        return imported.world, "\n".join(imported.skipped)

    return load
