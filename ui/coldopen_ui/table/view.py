"""The widget that shows a table."""

from collections.abc import Callable, Collection
from dataclasses import replace

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art.shapes import FeltArt
from coldopen_ui.table.browsing import KEYS, Way, Wheel
from coldopen_ui.table.canvas import WIDTH, Canvas
from coldopen_ui.table.look import Look
from coldopen_ui.table.scene import TableScene, TableTransform
from coldopen_ui.table.spots import Spots

Drawing = Callable[[Canvas], None]
_LINES = 40  # no text is smaller than this fraction of the height
_LOWEST, _TALLEST = 900, 1200
_LAPTOP_TEXT = 24
_SMALLEST_PIXELS = 13.5


def proportions(
    width: float, height: float, display: bool, text_size: int
) -> tuple[Canvas, TableTransform]:
    """A blank canvas for a room of this shape, and how to centre it there."""
    least = _LOWEST / _LINES
    if not display:
        # A narrow window has height to spare, which larger text can use.
        narrow = min(_SMALLEST_PIXELS, height / _LINES) * WIDTH / max(width, 1)
        least = min(max(_LAPTOP_TEXT * text_size / 100, narrow), _TALLEST / _LINES)
    scale = max(0.01, min(width / WIDTH, height / (least * _LINES)))
    tall = min(height / scale, _TALLEST)
    canvas = Canvas(tall, max(least, tall / _LINES - 0.01) if display else least, display)
    return canvas, TableTransform(scale, (width - WIDTH * scale) / 2, (height - tall * scale) / 2)


class TableView(QGraphicsView):
    pressed = Signal()
    """A click that nothing on the table took."""
    looked = Signal(str)
    """The place that the wheel, a key or a click leads to."""

    def __init__(self, values: SettingValues, display: bool, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pieces = TableScene(self)
        self.spots = Spots(self.viewport())
        self.canvas, self._transform = proportions(1, 1, display, values.text_size)
        self._values = values
        self._drawing: Drawing = lambda _: None
        self._live: Collection[str] = ()
        self._wheel = Wheel()
        self.spots.looked.connect(self.looked)
        self.setScene(self.pieces)
        self.setInteractive(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.pieces.rested.connect(self._place_spots)

    def present(self, drawing: Drawing, animate: bool = False) -> None:
        self.pieces.finish()
        self._drawing = drawing
        values, display, room = self._values, self.canvas.display, self.viewport().size()
        margin = values.margin / 100 if display else 0
        inner = room.width() * (1 - 2 * margin), room.height() * (1 - 2 * margin)
        self.canvas, transform = proportions(*inner, display, values.text_size)
        self._transform = replace(
            transform,
            left=transform.left + room.width() * margin,
            top=transform.top + room.height() * margin,
            density=self.devicePixelRatioF(),
            look=Look.of(values, display),
        )
        pixmaps.make_room(
            room.width() * self._transform.density, room.height() * self._transform.density
        )
        drawing(self.canvas)
        animate = animate and not values.reduced_motion and self.isVisible()
        self.pieces.present(self.canvas.sprites, self._transform, animate)
        if not self.pieces.moving:
            self._place_spots()

    def set_live(self, targets: Collection[str]) -> None:
        """Say which targets a click would work."""
        self._live = targets
        if not self.pieces.moving:
            self._place_spots()

    def apply_settings(self, values: SettingValues) -> None:
        self._values = values
        self.present(self._drawing)
        self.resetCachedContent()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        pixmaps.draw(painter, FeltArt(), self.sceneRect(), self._transform.look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setSceneRect(QRectF(self.viewport().rect()))
        super().resizeEvent(event)
        self.apply_settings(self._values)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.apply_settings(self._values)
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit()
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        for way in self._wheel.ways(event):
            self._go(way)
        event.setAccepted(bool(self.canvas.ways))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.browse(event))

    def browse(self, event: QKeyEvent) -> bool:
        """False if the key leads nowhere."""
        return event.key() in KEYS and self._go(KEYS[event.key()])

    def _go(self, way: Way) -> bool:
        if way not in self.canvas.ways:
            return False
        self.looked.emit(self.canvas.ways[way])
        return True

    def _place_spots(self) -> None:
        if not self.canvas.display:
            self.spots.place(self.canvas.spots, self._transform, self._live)
