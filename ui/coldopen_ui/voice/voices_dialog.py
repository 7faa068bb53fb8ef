"""Whose voices are known, whose are kept for another evening, and the model that knows them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from coldopen.listening.enrolment import Player
from coldopen.speech import speaker_models
from coldopen.speech.voiceprints import KeptVoices
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    column,
    empty,
    grow,
    label,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.dialogs import Dialog, showing_errors
from coldopen_ui.widgets.theme import scaled

_ABOUT = (
    "A voiceprint stays on this computer, and never goes into a story or an export. "
    "It is forgotten when the story closes, unless its player asks for it to be kept."
)
_NO_MODEL = "There is no speaker model, so voices cannot be told apart."


class VoicesDialog(Dialog):
    """With no story open it lists only the voices that are kept."""

    def __init__(self, parent: QWidget, control: VoiceControl | None, settings: Settings) -> None:
        super().__init__(parent, "Voices")
        self._control, self._settings, self._kept = control, settings, KeptVoices()
        self._shown: object = None
        self._rows = column(gap=6)
        self.problem, self.model = label(look="problem"), label(look="small")
        self.problem.hide()
        self.download = Button("Download it", self._use_the_published)
        self.forget_all = Button("Forget every voice", partial(self._change, self._forget_all))
        self._done = Button("Done", self.accept, "primary")
        self._model, use = QWidget(), Button("Use a file…", self._choose_file)
        row(grow(self.model), self.download, use, on=self._model)
        column(
            label("Voices", "heading"),
            label(_ABOUT, "muted"),
            grow(scrolling(column(self._rows, STRETCH))),
            self.problem,
            self._model,
            row(self.forget_all, STRETCH, self._done),
            margin=24,
            on=self,
        )
        if control:
            control.changed.connect(self._show)
        self._show()
        self.fit(scaled(760), scaled(480))
        self._done.setFocus()

    def use(self, path: str) -> None:
        """A speaker model of the user's own."""
        self._settings.set(speaker_model=path)
        self._show()

    def _show(self) -> None:
        control = self._control
        prints = speaker_models.installed(self._settings.now.speaker_model).prints
        fetching = control.status.fetching if control else ""
        problem = control.status.speakers_problem if control else ""
        about = f"The speaker model is {prints.name}." if prints else _NO_MODEL
        self.model.setText(fetching or problem or about)
        published = prints == speaker_models.PRINTS.path
        self.download.setText("Use the published one" if prints else "Download it (34 MB)")
        self.download.setVisible(bool(control) and not (published or fetching))
        self._model.setVisible(bool(problem) or not published)
        players = control.enrolment.players if control else ()
        here = {player.name.casefold() for player in players}
        kept = self._kept.names()
        on = bool(control and control.status.mode != "off")
        can_ask = bool(control and on and control.enrolment.model) and not problem
        self.forget_all.setVisible(bool(kept) or any(player.known for player in players))
        if (players, kept, can_ask) == self._shown:
            return
        self._shown = players, kept, can_ask
        self._done.setFocus()
        empty(self._rows)
        for player in players:
            self._add_player(player, can_ask)
        for name in (name for name in kept if name.casefold() not in here):
            forget = self._forget_button(name, partial(self._kept.forget, name))
            self._add_row(name, "Kept from another evening", forget)
        if players and not on:
            self._rows.addWidget(label("Switch Listen on, and it asks to hear each.", "muted"))
        if not (players or kept):
            self._rows.addWidget(label("No voice is kept on this computer.", "muted"))

    def _add_player(self, player: Player, can_ask: bool) -> None:
        assert self._control
        enrolment, kept = self._control.enrolment, self._kept.has(player.name)
        controls: list[QWidget] = []
        if player.enrolled or kept:
            keep = QCheckBox("Keep for next time")
            keep.setChecked(kept)
            forget = partial(self._kept.forget, player.name)
            toggle = forget if kept else partial(enrolment.keep, player)
            keep.toggled.connect(lambda: self._change(toggle))
            controls.append(named(keep, f"Keep {player.name}’s voice for next time"))
        if player.known or kept:
            controls.append(self._forget_button(player.name, partial(enrolment.forget, player)))
        if can_ask:
            ask = Button("Say a password", partial(self._ask, player))
            controls.append(named(ask, f"{player.name}’s password"))
        state = "Known" if player.known else "Kept" if kept else "Not known"
        self._add_row(player.name, state, *controls)

    def _forget_button(self, name: str, forget: Callable[[], None]) -> Button:
        return named(Button("Forget", partial(self._change, forget)), f"Forget {name}’s voice")

    def _add_row(self, name: str, state: str, *controls: QWidget) -> None:
        line = QWidget()
        line.setMinimumHeight(scaled(38))  # or the next row would move up under a second tap
        row(grow(Elided(f"{name} · {state}", "strong")), *controls, on=line)
        self._rows.addWidget(line)

    def _change(self, change: Callable[[], None]) -> None:
        self.problem.hide()
        with showing_errors(self.problem):
            change()
        self._shown = None
        self._show()

    def _forget_all(self) -> None:
        self._control.enrolment.forget() if self._control else self._kept.forget()

    def _ask(self, player: Player) -> None:
        assert self._control
        self._control.enrolment.ask(player.person)
        self._control.catch_up()
        self.accept()

    def _use_the_published(self) -> None:
        assert self._control
        self.use("")
        self._control.fetch_speaker_models()

    def _choose_file(self) -> None:
        chosen = QFileDialog.getOpenFileName(self, "Choose a speaker model", "", "ONNX (*.onnx)")
        if chosen[0]:
            self.use(chosen[0])
