"""A QGraphicsScene that shows a canvas as cached pixmaps, and plays the motion to the next."""

from collections.abc import Hashable
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from coldopen_ui.table import motion, pixmaps
from coldopen_ui.table.art import Art
from coldopen_ui.table.box import Box
from coldopen_ui.table.canvas import Sprite
from coldopen_ui.table.look import Look
from coldopen_ui.table.motion import Pose, Track

_IN_THE_AIR = 1e9
Sprites = dict[Hashable, Sprite]


class TableTransform(NamedTuple):
    """How the table's units fall on a widget."""

    scale: float = 1
    left: float = 0
    top: float = 0
    density: float = 1
    """Device pixels to one of the widget's."""
    look: Look = Look()

    def place(self, box: Box) -> Box:
        by = self.scale
        return Box(box.x * by + self.left, box.y * by + self.top, box.w * by, box.h * by)


class _Item(QGraphicsPixmapItem):
    def __init__(self) -> None:
        super().__init__()
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self._painted: tuple[Art, float, float, TableTransform] | None = None
        self._shown: tuple[Pose, Box, TableTransform, float] | None = None
        self._bent = False

    def set_pose(self, pose: Pose, size: Box, transform: TableTransform, height: float) -> None:
        painted, box = (pose.art, size.w, size.h, transform), pose.box
        if self._shown == (shown := (pose, size, transform, height)):
            return
        self._shown = shown
        self.setZValue(height)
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
        if stretched or pose.turn or self._bent:
            bend = QTransform.fromScale(across, down) if stretched else QTransform()
            if pose.turn:
                x, y = size.w * transform.scale / 2, size.h * transform.scale / 2
                bend.translate(x, y).rotate(pose.turn).translate(-x, -y)
            self.setTransform(bend)
            self._bent = stretched or bool(pose.turn)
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

    @property
    def duration(self) -> float:
        """Of the motion, in milliseconds."""
        return max((track.end for track in self._tracks), default=0)

    def present(self, sprites: Sprites, transform: TableTransform, animate: bool) -> None:
        self.finish()
        old, self._sprites = self._sprites, sprites
        self._tracks = motion.plan(old, sprites) if animate and transform == self._transform else []
        self._transform = transform
        self._stack()
        if not self._tracks:
            self._rest()
            return
        self._remove(old.keys() - sprites.keys() - {track.key for track in self._tracks})
        for key, sprite in sprites.items():
            if sprite.early and sprite != old.get(key):
                self._lay(key, sprite)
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
                aloft = (0 < part < 1 and track.kind != "glide") or track.key not in self._sprites
                height = self._heights[track.key] + _IN_THE_AIR * aloft
                item.set_pose(track.pose(part), track.size, self._transform, height)

    def finish(self) -> None:
        if self._tracks:
            self._tracks = []
            self._timer.stop()
            self._rest()
            self.rested.emit()

    def _stack(self) -> None:
        """A change of height repaints an item, so each keeps its own unless that is too low.

        One that has to be raised leaves room under it for the next newcomers.
        """
        height, step = -1.0, 1 / (len(self._sprites) + 1)
        for key in self._sprites:
            if self._heights.get(key, height) <= height:
                self._heights[key] = height + (1 if key in self._heights else step)
                if key in self._items:
                    self._items[key].setZValue(self._heights[key])
            height = self._heights[key]

    def _rest(self) -> None:
        self._remove(self._heights.keys() - self._sprites.keys())
        for key, sprite in self._sprites.items():
            self._lay(key, sprite)

    def _lay(self, key: Hashable, sprite: Sprite) -> None:
        pose = Pose(sprite.art, sprite.box, sprite.opacity)
        self._item(key).set_pose(pose, sprite.box, self._transform, self._heights[key])

    def _item(self, key: Hashable) -> _Item:
        if (item := self._items.get(key)) is None:
            self._items[key] = item = _Item()
            self.addItem(item)
        return item

    def _remove(self, keys: set[Hashable]) -> None:
        for key in keys:
            del self._heights[key]
            if key in self._items:
                self.removeItem(self._items.pop(key))
