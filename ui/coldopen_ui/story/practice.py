"""Bots that take the other seats in a practice story."""

from contextlib import suppress
from random import Random

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.bots import sensible_move, volunteered
from coldopen.demo import last_step_told, tell_stock_lines
from coldopen.errors import ColdOpenError
from coldopen.service import Change
from coldopen.service.presses import BOTS
from coldopen_ui.story.controller import Controller

THINKING = 1100
"""Milliseconds before a bot moves, so that the last move can be read."""


class Bots(QObject):
    """They wait to be waved on wherever there is something to read, or a person has a say."""

    held = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._rng = Random()
        self.waiting = False
        self._told_at = controller.service.last_step.id if controller.story.step else -1
        self._went_back = False
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._act)
        if controller.story.bots:
            controller.changed.connect(self._note)
            for signal in (controller.settled, controller.pause_changed, controller.saving_changed):
                signal.connect(self._wait)
            self._wait()

    def _note(self, change: Change) -> None:
        self._went_back = change.kind != "forward"

    def _wait(self) -> None:
        self._hold(False)
        self.timer.start(THINKING)

    def _hold(self, waiting: bool) -> None:
        if waiting != self.waiting:
            self.waiting = waiting
            self.held.emit()

    def go_on(self) -> None:
        with suppress(ColdOpenError):
            self._move()

    def _worth_waiting(self) -> bool:
        controller = self._controller
        view, story = controller.view, controller.story
        speakers = {view.speaker, *view.next_speakers} - {None, *story.bots}
        return bool(speakers) or last_step_told(controller.service) or self._went_back

    def _act(self) -> None:
        controller = self._controller
        if controller.paused or controller.moving or controller.save_problem:
            return
        with suppress(ColdOpenError):  # a failed save has raised its own warning
            wait = self._tell() or self._worth_waiting()
            story = controller.story
            if not self._went_back and volunteered(story, story.bots):
                self._move()
            elif self._their_turn():
                self._hold(wait)
                if not wait:
                    self._move()

    def _tell(self) -> bool:
        service = self._controller.service
        if self._told_at >= service.last_step.id:
            return False
        self._told_at = service.last_step.id
        return tell_stock_lines(service, self._rng)

    def _their_turn(self) -> bool:
        acting, bots = set(self._controller.view.acting), set(self._controller.story.bots)
        offers = self._controller.offers()
        waiting = any(offer.kind == "advance" and not offer.blocked for _, offer in offers)
        return not waiting or bool(acting and acting <= bots)

    def _move(self) -> None:
        story = self._controller.story
        seats = sorted(story.bots, key=lambda seat: seat not in self._controller.view.acting)
        if move := sensible_move(story, seats, self._rng):
            service = self._controller.service
            service.play(move.seat, move.offer_id, move.values, and_forced=True, press=BOTS)
