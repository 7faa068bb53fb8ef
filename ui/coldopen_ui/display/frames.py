"""The camera's pictures, each of which knows what has changed since any earlier one."""

import secrets
from io import BytesIO
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from coldopen.remote.televisions import Patch

SIZE = QSize(1920, 1080)
QUALITY = 85
# Whole blocks of JPEG, with no colour shared between pixels, so a tile decodes alike wherever it
# is packed and a patched picture has no seams.
_WIDE, _TALL = 32, 24
_COLUMNS, _ROWS = SIZE.width() // _WIDE, SIZE.height() // _TALL


class Frame:
    """It keeps when each tile last changed, and no earlier picture, whose words may be struck."""

    def __init__(self, image: QImage, before: "Frame | None" = None) -> None:
        # At an odd scale the window may be out by a pixel.
        fitted = image if image.size() == SIZE else image.copy(0, 0, SIZE.width(), SIZE.height())
        self.image = fitted.convertToFormat(QImage.Format.Format_RGB32)
        pixels = np.frombuffer(self.image.constBits(), np.uint32)
        self._tiles: NDArray[np.uint32] = pixels.reshape(_ROWS, _TALL, _COLUMNS, _WIDE)
        self._reel: str = before._reel if before else secrets.token_hex(8)
        self._number: int = before._number + 1 if before else 1
        self._changed_in: NDArray[np.int64] = np.full((_ROWS, _COLUMNS), self._number)
        if before:
            same = (self._tiles == before._tiles).all(axis=1).all(axis=2)
            self._changed_in[same] = before._changed_in[same]
        self.id = f"{self._reel}-{self._number}"
        self._last_patch: tuple[int, Patch] | None = None
        self._lock = Lock()

    @property
    def is_new(self) -> bool:
        return bool((self._changed_in == self._number).any())

    def patch(self, seen: str) -> Patch:
        """From any thread. Televisions that keep up have all seen the same, and share one."""
        reel, _, number = seen.partition("-")
        known = reel == self._reel and number.isdecimal() and int(number) < self._number
        since = int(number) if known else 0
        with self._lock:
            if not self._last_patch or self._last_patch[0] != since:
                self._last_patch = since, self._packed(np.flatnonzero(self._changed_in > since))
            return self._last_patch[1]

    def _packed(self, places: NDArray[np.intp]) -> Patch:
        """These tiles, in reading order and with no gaps, as one JPEG of the picture's width."""
        sheet = np.zeros((-(-len(places) // _COLUMNS), _TALL, _COLUMNS, _WIDE), np.uint32)
        row, column = np.divmod(places, _COLUMNS)
        sheet_row, sheet_column = np.divmod(np.arange(len(places)), _COLUMNS)
        sheet[sheet_row, :, sheet_column] = self._tiles[row, :, column]
        size, jpeg = (SIZE.width(), len(sheet) * _TALL), BytesIO()
        colours = Image.frombytes("RGB", size, sheet.data.cast("B"), "raw", "BGRX")
        colours.save(jpeg, "JPEG", quality=QUALITY, subsampling="4:4:4")  # Qt takes 3 times as long

        # Tiles that are neighbours in the picture and on the sheet are copied as one strip.
        apart = np.diff(places, prepend=-1) > 1
        first = np.flatnonzero(apart | (column == 0) | (sheet_column == 0))
        corners = np.column_stack((sheet_column, sheet_row, column, row))[first]
        sizes = np.column_stack((np.diff(first, append=len(places)), np.ones_like(first)))
        strips = np.hstack((corners, sizes)) * ((_WIDE, _TALL) * 3)
        return Patch(jpeg.getvalue(), strips.tolist())
