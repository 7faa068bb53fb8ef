"""Several house rules that setup asks as one question."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QButtonGroup, QWidget

from coldopen_ui.moves.choices import Radio
from coldopen_ui.widgets.basic import column, label


class Part(NamedTuple):
    """One rule of the choice, which setup reads and sets like any other."""

    value: Callable[[], bool]
    set_value: Callable[[Any], None]
    changed: SignalInstance


class RuleChoice(QWidget):
    """None of the rules, the first, the first two, and so on."""

    changed = Signal()

    def __init__(self, schemas: dict[str, dict[str, Any]]) -> None:
        super().__init__()
        choice = next(iter(schemas.values()))["choice"]
        answers = [Radio(choice["label"], choice["detail"])]
        answers += [Radio(schema["title"], schema["description"]) for schema in schemas.values()]
        self._group = QButtonGroup(self)
        for number, answer in enumerate(answers):
            self._group.addButton(answer, number)
        answers[0].setChecked(True)
        self._group.idToggled.connect(self.changed)
        self.parts = {
            name: Part(partial(self._reaches, number), partial(self._set, number), self.changed)
            for number, name in enumerate(schemas, 1)
        }
        column(6, label(choice["title"].upper(), "eyebrow"), *answers, 6, gap=2, on=self)

    def _reaches(self, number: int) -> bool:
        return self._group.checkedId() >= number

    def _set(self, number: int, on: Any) -> None:
        if bool(on) != self._reaches(number):
            self._group.button(number if on else number - 1).setChecked(True)
