"""The app in this process, on the X server, and the bare scene that it is measured against."""

import time
from types import SimpleNamespace

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGraphicsPixmapItem,
    QGraphicsScene,
    QGraphicsView,
)

from coldopen_ui.widgets import theme
from tests.packaging.xserver import until
from tests.ui.driver import Driver

HD, UHD = (1920, 1080), (3840, 2160)


def start_qt():
    QApplication(["coldopen"])
    assert QGuiApplication.platformName() == "xcb"
    theme.apply()


def start_app():
    start_qt()
    return another_app()


def another_app():
    """The window at 1080p with motion on, and the tests' hands to work it."""

    def wait_until(condition):
        until(lambda: QApplication.processEvents() or condition(), "the window", every=0.001)

    hands = SimpleNamespace(
        keyClick=QTest.keyClick, mouseClick=QTest.mouseClick, waitUntil=wait_until
    )
    app = Driver(hands)
    app.settings.set(reduced_motion=False)
    show(app.window, HD)
    return app


def show(window, size):
    window.setGeometry(0, 0, *size)
    window.show()
    assert QTest.qWaitForWindowExposed(window)
    wait(50)


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def drain():
    """Paint what is due, and wait until the X server has it."""
    # A scene marks what has changed in one turn and is painted in the next. A form takes longer.
    for _ in range(6):
        QApplication.sendPostedEvents()
    QApplication.primaryScreen().grabWindow(0, 0, 0, 1, 1)


def to_the_screen(job):
    """The milliseconds that a change takes, from the start of `job` to the server's pixels."""
    started = time.perf_counter()
    job()
    drain()
    return (time.perf_counter() - started) * 1000


class Paints(QObject):
    """Counts the paint events of what it filters."""

    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


class BareView(QGraphicsView):
    """Ready-made pixmaps on a ready-made background, with Qt's quickest settings."""

    def __init__(self):
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setBackgroundBrush(Qt.GlobalColor.darkCyan)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @staticmethod
    def likeness(item):
        """A plain item with the pixmap of one of the table's, in the same place."""
        copy = QGraphicsPixmapItem(item.pixmap())
        copy.setShapeMode(item.shapeMode())
        copy.setOffset(item.offset())
        copy.setPos(item.pos())
        copy.setZValue(item.zValue())
        copy.setOpacity(item.opacity())
        return copy

    def hold(self, table, items):
        self.scene().clear()
        self.setSceneRect(table.sceneRect())
        for item in items:
            self.scene().addItem(item)
