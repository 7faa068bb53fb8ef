"""The one way for a window to show any picture, drawn or photographed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QWidget

from coldopen.pictures import PHOTO, SVG, Picture
from coldopen_ui.widgets.basic import named

if TYPE_CHECKING:
    from coldopen.story.record import Record
    from coldopen.words import Who

_MOST_PIXELS = 4_000_000
"""16 MB, besides the two largest, which may each fill a 4K display."""
_cache: dict[tuple[str, int, int, bool], QPixmap] = {}
"""The one that was used last comes last."""


def pixmap(
    record: Record, value: str, size: QSize, who: Who = None, crop: bool = False, fallback: str = ""
) -> QPixmap:
    """It fits within `size`, in device pixels, or with `crop` fills it.

    If that viewer may not see it, or it is deleted, struck or lost, this is `fallback` or null.
    """
    key = value, size.width(), size.height(), crop
    # Asked every time, since the cache knows nothing of audiences.
    if not PHOTO.fullmatch(value) or record.photo_text(value, who):
        made = _cache.pop(key, None)
        if made is None and (picture := record.picture(value, who)):
            made = QPixmap.fromImage(image_of(picture, size, crop))
        if made:
            _cache[key] = made
            while _pixels() > _MOST_PIXELS:
                del _cache[next(iter(_cache))]
            return QPixmap(made)  # so that a caller may set its pixel ratio
    return pixmap(record, fallback, size, who, crop) if fallback else QPixmap()


def picture_label(
    parent: QWidget, record: Record, value: str, size: QSize, who: Who = None
) -> QLabel:
    ratio, made = parent.devicePixelRatioF(), named(QLabel(), "A picture")
    shown = pixmap(record, value, size * ratio, who)
    shown.setDevicePixelRatio(ratio)
    made.setPixmap(shown)
    return made


def image_of(picture: Picture, size: QSize, crop: bool = False) -> QImage:
    """Only for the window's thread: on another, Qt's reader can deadlock with it."""
    modes = Qt.AspectRatioMode
    mode = modes.KeepAspectRatioByExpanding if crop else modes.KeepAspectRatio
    whole = QSize(picture.width, picture.height).scaled(size, mode).expandedTo(QSize(1, 1))
    kept = QRect(QPoint(), size if crop else whole)
    kept.moveTo((whole.width() - kept.width()) // 2, (whole.height() - kept.height()) // 2)
    if picture.mime == SVG:
        image = QImage(kept.size(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.black)
        with QPainter(image) as painter:
            QSvgRenderer(QByteArray(picture.data)).render(painter, QRect(-kept.topLeft(), whole))
        return image
    if whole.width() * 2 > picture.width:  # Qt's reader is quick only at half the size or less
        from coldopen.pictures.photos import pixels

        data, width, height = pixels(picture)
        image = QImage(data, width, height, QImage.Format.Format_RGBX8888)
        smooth = Qt.TransformationMode.SmoothTransformation
        return image.scaled(whole, modes.IgnoreAspectRatio, smooth).copy(kept)
    buffer = QBuffer()
    buffer.setData(picture.data)
    reader = QImageReader(buffer, b"jpeg")
    reader.setAutoDetectImageFormat(False)  # a story from elsewhere may hold anything
    reader.setScaledSize(whole)
    reader.setScaledClipRect(kept)
    return reader.read()


def _pixels() -> int:
    return sum(sorted(each.width() * each.height() for each in _cache.values())[:-2])
