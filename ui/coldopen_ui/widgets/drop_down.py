"""The list that opens from a button."""

from PySide6.QtWidgets import QComboBox


def drop_down(name: str) -> QComboBox:
    """A list that stays narrow, however long its items."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(16)
    return box
