"""A QGraphicsScene that shows a canvas as cached pixmaps, and plays the motion to the next."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from coldopen_ui.table import motion, pixmaps
from coldopen_ui.table.art import Art
from coldopen_ui.table.box import Box
from coldopen_ui.table.canvas import Sprite
from coldopen_ui.table.look import Look
from coldopen_ui.table.motion import Pose, Track

_IN_THE_AIR = 10_000
Sprites = dict[Hashable, Sprite]


@dataclass(frozen=True)
class TableTransform:
    """How the table's units fall on a widget."""

    scale: float = 1
    left: float = 0
    top: float = 0
    density: float = 1
    """Device pixels to one of the widget's."""
    look: Look = Look()  # noqa: RUF009 (it is frozen)

    def place(self, box: Box) -> Box:
        return Box(*(side * self.scale for side in box)).moved(self.left, self.top)


class _Item(QGraphicsPixmapItem):
    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self._painted: tuple[Art, float, float, TableTransform] | None = None
        self._pose: Pose | None = None
        self._stretched = False

    def set_pose(self, pose: Pose, size: Box, transform: TableTransform) -> None:
        painted, box = (pose.art, size.w, size.h, transform), pose.box
        if pose == self._pose and painted == self._painted:
            return
        self._pose = pose
        self.setOpacity(pose.opacity)
        if not pose.opacity:
            return
        density, scale = transform.density, transform.scale * transform.density
        if painted != self._painted:
            self._painted = painted
            self.setPixmap(pixmaps.pixmap(pose.art, size.w, size.h, scale, transform.look, density))
            edge = -pixmaps.spill(pose.art, scale) / density
            self.setOffset(edge, edge)
        across, down = box.w * pose.squeeze / (size.w or 1), box.h / (size.h or 1)
        stretched = abs(across - 1) + abs(down - 1) > 0.002 and bool(size.w)
        if stretched or self._stretched:
            self.setTransform(QTransform.fromScale(across, down) if stretched else QTransform())
            self._stretched = stretched
        # On whole device pixels, a pixmap is copied and stays sharp.
        x = (box.x + box.w * (1 - pose.squeeze) / 2) * scale + transform.left * density
        self.setPos(round(x) / density, round(box.y * scale + transform.top * density) / density)


class TableScene(QGraphicsScene):
    rested = Signal()
    """The motion has ended, or has been skipped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._items: dict[Hashable, _Item] = {}
        self._sprites: Sprites = {}
        self._tracks: list[Track] = []
        self._heights: dict[Hashable, float] = {}
        self._transform = TableTransform()
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.seek(self._clock.elapsed()))

    @property
    def moving(self) -> bool:
        return bool(self._tracks)

    def present(self, sprites: Sprites, transform: TableTransform, animate: bool) -> None:
        self.finish()
        old, self._sprites = self._sprites, sprites
        self._tracks = motion.plan(old, sprites) if animate and transform == self._transform else []
        self._transform = transform
        if not self._tracks:
            self._rest()
            return
        self._remove(old.keys() - sprites.keys() - {track.key for track in self._tracks})
        # A change of height repaints an item, so each keeps its own unless that is too low.
        self._heights = {key: float(height) for height, key in enumerate(old)}
        height = -1.0
        for key, sprite in sprites.items():
            height = max(self._heights.get(key, height), height + 1 / (len(sprites) + 1))
            self._heights[key] = height
            if sprite.early and sprite != old.get(key):
                self._lay(key, sprite)
            if key in self._items:
                self._items[key].setZValue(height)
        self.seek(1)
        self._clock.start()
        self._timer.start()

    def seek(self, time: float) -> None:
        """Show the motion as it is this many milliseconds in."""
        if all(time >= track.end for track in reversed(self._tracks)):
            self.finish()
            return
        for track in self._tracks:
            # Most tracks are waiting or done at any moment, and they cost nothing.
            if (part := track.progress(time)) != track.shown:
                track.shown, item = part, self._item(track.key)
                item.set_pose(track.pose(part), track.size, self._transform)
                item.setZValue(self._heights[track.key] + _IN_THE_AIR * (0 < part < 1))

    def finish(self) -> None:
        if self._tracks:
            self._tracks = []
            self._timer.stop()
            self._rest()
            self.rested.emit()

    def _rest(self) -> None:
        self._remove(self._items.keys() - self._sprites.keys())
        for height, (key, sprite) in enumerate(self._sprites.items()):
            self._lay(key, sprite).setZValue(height)

    def _lay(self, key: Hashable, sprite: Sprite) -> _Item:
        item = self._item(key)
        item.set_pose(Pose(sprite.art, sprite.box, sprite.opacity), sprite.box, self._transform)
        return item

    def _item(self, key: Hashable) -> _Item:
        if key not in self._items:
            self._items[key] = _Item()
            self.addItem(self._items[key])
        return self._items[key]

    def _remove(self, keys: set[Hashable]) -> None:
        for key in keys & self._items.keys():
            self.removeItem(self._items.pop(key))
