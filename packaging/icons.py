"""Our icon in the containers that Windows and macOS want. Both hold plain PNGs."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

import coldopen_resources

_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)
_MAC_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image, encoded = QImage(size, size, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(coldopen_resources.FOLDER / "art" / "icon.svg")).render(painter)
    QImageWriter(encoded, b"png").write(image)
    return bytes(encoded.data().data())


def ico() -> bytes:
    head, pictures = struct.pack("<3H", 0, 1, len(_WINDOWS_SIZES)), b""
    for size in _WINDOWS_SIZES:
        picture, start = png(size), 6 + 16 * len(_WINDOWS_SIZES) + len(pictures)
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), start)
        pictures += picture
    return head + pictures


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _MAC_SIZES.items()))
