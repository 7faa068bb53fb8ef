"""The parts of the bundle's recipe that only Windows and macOS use."""

import runpy

import pytest
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from coldopen_ui.widgets.theme import GOLD
from tests.packaging.trial import ROOT


@pytest.mark.parametrize(("kind", "sizes"), [("ico", {16, 32, 256}), ("icns", {32, 128, 1024})])
def test_qt_reads_our_icon_from_the_container(kind, sizes):
    data = QByteArray(runpy.run_path(ROOT / "packaging" / "icons.py")[kind]())
    buffer = QBuffer(data)
    reader, images = QImageReader(buffer, kind.encode()), []
    for index in range(reader.imageCount()):
        assert reader.jumpToImage(index)
        images.append(reader.read())
    assert sizes <= {image.width() for image in images}
    for image in images:
        assert image.pixelColor(image.width() // 5, image.height() // 2).name() == GOLD.lower()
