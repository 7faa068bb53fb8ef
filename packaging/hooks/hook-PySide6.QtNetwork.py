"""QtNetwork only lists this machine's addresses, so it needs none of its plugins."""

hiddenimports = ["PySide6.QtCore"]
