"""The widget that shows a table, and how large that and its text are in a room of any shape."""

from collections.abc import Callable, Collection
from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmapCache, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QFrame, QGraphicsView

from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art.shapes import FeltArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.browsing import KEYS, Way, Wheel
from coldopen_ui.table.canvas import WIDTH, Canvas
from coldopen_ui.table.look import Look
from coldopen_ui.table.scene import TableScene, TableTransform
from coldopen_ui.table.spots import Spots

Drawing = Callable[[Canvas], None]
_Step = QAbstractSlider.SliderAction
_SCROLLS = {
    Way.BACK: _Step.SliderSingleStepSub,
    Way.ON: _Step.SliderSingleStepAdd,
    Way.FAR_BACK: _Step.SliderPageStepSub,
    Way.FAR_ON: _Step.SliderPageStepAdd,
    Way.FIRST: _Step.SliderToMinimum,
    Way.LAST: _Step.SliderToMaximum,
}
_LINES = 40  # of the smallest text, in the table's height
_FEWEST_LINES = 35  # that a layout needs on the laptop, which has no caption
_LOWEST, _TALLEST = 900, 1200
_USUAL_TEXT, _LARGEST_TEXT = 24, _TALLEST // _LINES  # in the table's units
_READABLE = 13.5  # pixels
_WORTH_SCROLLING = 1.08


class TableView(QGraphicsView):
    pressed = Signal()
    """A click that nothing on the table took."""
    presented = Signal(object, object)
    """The view, and the sprites that its pieces have moved from, or None if it has only redrawn."""
    looked = Signal(str)
    """The place that the wheel, a key or a click leads to."""

    def __init__(self, values: SettingValues, display: bool) -> None:
        super().__init__()
        self.pieces = TableScene(self)
        self.spots = Spots(self.viewport())
        self.canvas, self._transform = proportions(1, 1, display, values.text_size)
        self._values = values
        self._drawing: Drawing = lambda _: None
        self._live: Collection[str] = ()
        self._wheel = Wheel()
        self.spots.looked.connect(self.looked)
        self.spots.reached.connect(self._bring_into_view)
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
        self._drawing, before = drawing, self.canvas.sprites
        values, display, room = self._values, self.canvas.display, self.size()
        margin = values.margin / 100 if display else 0
        inner = room.width() * (1 - 2 * margin), room.height() * (1 - 2 * margin)
        self.canvas, transform = proportions(*inner, display, values.text_size)
        if transform.scale != self._transform.scale and not display:
            QPixmapCache.clear()  # or each size that a window has been would be kept
        self._transform = transform._replace(
            left=transform.left + room.width() * margin,
            top=transform.top + room.height() * margin,
            density=self.devicePixelRatioF(),
            look=Look.of(values, display),
        )
        pixmaps.make_room(
            room.width() * self._transform.density, room.height() * self._transform.density
        )
        at = self._transform
        screen = -at.left, -at.top, room.width(), room.height()
        self.canvas.bleed = Box(*(side / at.scale for side in screen)).inset(-2)
        drawing(self.canvas)
        moved = animate and self.isVisible()
        animate = moved and not values.reduced_motion
        self.pieces.present(self.canvas.sprites, self._transform, animate)
        self.presented.emit(self, before if moved else None)
        if not self.pieces.moving:
            self._place_spots()

    def set_live(self, targets: Collection[str], counted: Collection[str] = ()) -> None:
        """Say which targets a click would work, and which of those count every click."""
        self.spots.counted = counted
        before, self._live = self._live, targets
        if targets != before and not self.pieces.moving:
            self._place_spots()

    def apply_settings(self, values: SettingValues) -> None:
        self._values = values
        self._fit_scene()
        self.present(self._drawing)
        self.resetCachedContent()

    def describe(self, cue: str, more: str = "") -> None:
        """A table that scrolls goes back to its cue."""
        self.setAccessibleName(cue)
        self.setAccessibleDescription(more)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setValue(0)

    def _fit_scene(self) -> None:
        width, height = self.width(), self.height()
        canvas, transform = proportions(width, height, self.canvas.display, self._values.text_size)
        whole, bars = transform.place(canvas.area), Qt.ScrollBarPolicy
        # Left to Qt, one bar would take the room that calls for the other.
        for overflows, set_policy in (
            (whole.w > width + 1, self.setHorizontalScrollBarPolicy),
            (whole.h > height + 1, self.setVerticalScrollBarPolicy),
        ):
            set_policy(bars.ScrollBarAlwaysOn if overflows else bars.ScrollBarAlwaysOff)
        self.setSceneRect(0, 0, max(width, round(whole.w)), max(height, round(whole.h)))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_spots()

    def _bring_into_view(self, box: QRect) -> None:
        self.ensureVisible(self.mapToScene(box).boundingRect(), 0, 0)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        pixmaps.draw(painter, FeltArt(), self.sceneRect(), self._transform.look)

    def resizeEvent(self, event: QResizeEvent) -> None:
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
        """It scrolls a table that overflows, and only at the edge leads anywhere else."""
        before = self.mapToScene(0, 0)
        super().wheelEvent(event)
        if self.mapToScene(0, 0) == before:
            for way in self._wheel.ways(event):
                self._go(way)
            event.setAccepted(bool(self.canvas.ways))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.browse(event))

    def browse(self, event: QKeyEvent) -> bool:
        """False if the key leads nowhere."""
        return event.key() in KEYS and (self._scroll(way := KEYS[event.key()]) or self._go(way))

    def _scroll(self, way: Way) -> bool:
        before = self.mapToScene(0, 0)
        self.verticalScrollBar().triggerAction(_SCROLLS[way])
        if way in (Way.FIRST, Way.LAST):
            self.horizontalScrollBar().triggerAction(_SCROLLS[way])
        return self.mapToScene(0, 0) != before

    def _go(self, way: Way) -> bool:
        if way not in self.canvas.ways:
            return False
        self.looked.emit(self.canvas.ways[way])
        return True

    def _place_spots(self) -> None:
        if not self.canvas.display:
            at, corner = self._transform, self.mapToScene(0, 0)
            scrolled = at._replace(left=at.left - corner.x(), top=at.top - corner.y())
            self.spots.place(self.canvas.spots, scrolled, self._live)


def proportions(
    width: float, height: float, display: bool, text_size: int
) -> tuple[Canvas, TableTransform]:
    """A blank canvas, and how it falls on the room. Large text can make it overflow a laptop's."""
    width, height = max(width, 16), max(height, 9)
    if display:
        scale = min(width / WIDTH, height / _LOWEST)
        tall = min(height / scale, _TALLEST)
        least = max(_LOWEST / _LINES, tall / _LINES - 0.01)
    else:
        pixels = _smallest_text(width, height, text_size / 100)
        least = min(max(ceil(pixels * WIDTH / width - 0.01), _USUAL_TEXT), _LARGEST_TEXT)
        scale = pixels / least
        tall = max(min(height / scale, _TALLEST), least * _FEWEST_LINES)
    left, top = max(0, width - WIDTH * scale) / 2, max(0, height - tall * scale) / 2
    return Canvas(tall, least, display), TableTransform(scale, left, top)


def _smallest_text(width: float, height: float, growth: float) -> float:
    """In pixels. The table scrolls only if its text would otherwise lag behind the widgets'."""
    usual = min(_USUAL_TEXT * width / WIDTH, height / _LINES)
    whole = min(_LARGEST_TEXT * width / WIDTH, height / _FEWEST_LINES)
    readable = min(_READABLE, whole) * growth
    return (
        readable
        if readable > whole * _WORTH_SCROLLING
        else min(max(usual * growth, readable), whole)
    )
