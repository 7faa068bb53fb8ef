import gc
import threading
import weakref

from PySide6.QtCore import QObject

from coldopen_ui.system import garbage


def test_a_busy_thread_leaves_garbage_to_the_windows(qtbot, monkeypatch):
    class Loop:
        pass

    monkeypatch.setattr(garbage, "_MILLISECONDS", 1)
    gc.enable()
    garbage.collect_on_a_timer(owner := QObject())
    loop, freed_by = Loop(), []
    loop.itself = loop
    weakref.finalize(loop, lambda: freed_by.append(threading.current_thread()))
    del loop
    busy = threading.Thread(target=lambda: [[] for _ in range(100_000)])
    busy.start()
    busy.join()
    qtbot.waitUntil(lambda: bool(freed_by))
    assert freed_by == [threading.main_thread()]
    owner.deleteLater()
