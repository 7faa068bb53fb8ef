"""A thread for a test's script, which may block while the main thread runs the app."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal

PATIENCE = 30_000


class ScriptThread(QObject):
    _asked = Signal(object)

    def __init__(self):
        super().__init__()
        self._asked.connect(self._do, Qt.ConnectionType.QueuedConnection)
        self.last_port = 0
        self._thread = ThreadPoolExecutor(1)

    def close(self):
        self._thread.shutdown()

    def run(self, script):
        loop = QEventLoop()
        running = self._thread.submit(script)
        running.add_done_callback(lambda _: self._asked.emit(loop.quit))
        loop.exec()
        return running.result()

    def on_main_thread(self, job):
        outcome = Future()

        def do():
            try:
                outcome.set_result(job())
            except BaseException as error:
                outcome.set_exception(error)

        self._asked.emit(do)
        return outcome.result(PATIENCE / 1000)

    def _do(self, job):
        job()
