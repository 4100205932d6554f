import sys

from PySide6.QtCore import QPointF


def test_this_qt_does_not_lose_references_to_none():
    """Some PySide6 wheels drop one with each void call, and crash after a few thousand."""
    point, before = QPointF(), sys.getrefcount(None)
    for _ in range(2000):
        point.setX(1)
    assert sys.getrefcount(None) > before - 100
