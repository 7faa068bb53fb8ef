"""What a drop or the clipboard holds."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from coldopen.pictures import SUFFIXES


def files_in(held: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in held.urls() if url.isLocalFile()]


def has_picture(held: QMimeData) -> bool:
    """Word processors copy a picture of their words too, and browsers a picture's address."""
    if files := files_in(held):  # on a Mac, a copied file comes with its icon
        return any(file.suffix.lower() in SUFFIXES for file in files)
    return held.hasImage() and (held.hasUrls() or not held.text().strip())


def pictures_in(held: QMimeData) -> list[Path | bytes | QImage]:
    """A file's bytes are better than Qt's pixels, which have been neither limited nor turned."""
    if files := files_in(held):
        return [file for file in files if file.suffix.lower() in SUFFIXES]
    whole = (bytes(held.data(f"image/{kind}").data()) for kind in ("png", "jpeg", "webp"))
    return [next(filter(None, whole), None) or QImage(held.imageData())]
