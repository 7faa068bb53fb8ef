"""Whose words Listen takes the talk to be, and where one passage ends and the next begins."""

from coldopen.journal.scenes import SceneId
from coldopen.service import StoryService
from coldopen.words import Who

PASSAGE_GAP = 1.5
"""Seconds after an utterance has ended within which the next is part of the same passage."""
_MOST_CLIPS = 6
"""So that steady talk does not become one endless passage."""


class Turns:
    """It cannot tell voices apart, so a silence after a passage is taken for a change of teller."""

    def __init__(self, service: StoryService) -> None:
        self._service = service
        self.speaker: Who = None
        self._passage: list[str] = []
        """The clips of the passage that is being told, without those that were noise."""
        self._quiet_since: float | None = None
        self._passed_on: tuple[Who, list[str]] | None = None
        """The last teller and their clips, until the next has begun."""
        self._round: tuple[SceneId, list[Who]] | None = None
        self.follow_the_cue()

    def follow_the_cue(self) -> None:
        """A round of tellers goes on through a move that leaves it standing, such as a rename."""
        order = self._order()
        before, self._round = self._round, (self._service.dictation.to_journal(None).scene, order)
        goes_on = len(order) > 1 and self._round == before
        self.choose(self.speaker if goes_on else next(iter(order), self._service.view.speaker))

    def choose(self, speaker: Who) -> None:
        self.speaker, self._passage, self._quiet_since, self._passed_on = speaker, [], None, None

    def began(self, clip: str) -> str:
        """Gives the clip that this one goes on from, if any."""
        last = self._passage[-1] if 0 < len(self._passage) < _MOST_CLIPS else ""
        self._passage = [*self._passage, clip] if last else [clip]
        self._quiet_since = self._passed_on = None
        return last

    def ended(self, clip: str, now: float) -> None:
        if self._passage[-1:] == [clip]:
            self._quiet_since = now

    def was_noise(self, clip: str, now: float) -> None:
        """A cough costs nobody their turn."""
        if self._quiet_since is None:
            self.ended(clip, now)
        self._passage = [other for other in self._passage if other != clip]
        if self._passed_on and clip in self._passed_on[1]:
            self._passed_on[1].remove(clip)
            if not self._passed_on[1]:
                self.choose(self._passed_on[0])

    def tick(self, now: float) -> None:
        if self._quiet_since is None or now - self._quiet_since < PASSAGE_GAP:
            return
        teller, told, order = self.speaker, self._passage, self._order()
        moves_on = told and teller in order[:-1]
        self.choose(order[order.index(teller) + 1] if moves_on else teller)
        self._passed_on = (teller, told) if moves_on else None

    def _order(self) -> list[Who]:
        view, bots = self._service.view, self._service.story.bots
        return [seat for seat in (view.speaker, *view.next_speakers) if seat not in bots]
