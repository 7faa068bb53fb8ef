"""The list that opens from a button."""

from PySide6.QtWidgets import QComboBox

from coldopen_ui.widgets.basic import named


def drop_down(name: str) -> QComboBox:
    """A list that stays narrow, however long its items."""
    box = named(QComboBox(), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(16)
    return box
