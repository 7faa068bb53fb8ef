"""What the app keeps on, and asks of, the computer that it runs on."""

from PySide6.QtWidgets import QApplication


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
