"""Hands of The Hangover and memories of Agent Down, counting all that the table has to do.

A hand runs from before its deal until its first narrator may start, and a memory from one deal to
the next.
"""

from dataclasses import dataclass
from random import Random

from coldopen.demo import play_out
from tests.ui.driver import ALT, Key

PLAYERS = 5
OPTIONS = {"holiday_rounds": 4, "blackout_rounds": 2}
ORDER = (2, 0, 4, 1, 3)
POT = 64


@dataclass
class Tally:
    presses: int = 0
    """Clicks and keys, but for the pot's digits and the names of real cards."""
    peeks: int = 0
    hand_overs: int = 0


class Table:
    def __init__(self, app, story):
        while story.view(None).step != "between":
            play_out(story, Random(1), story.step + 1)
        app.open(story)
        self.app, self.tally = app, Tally()

    @property
    def view(self):
        return self.app.story.view(None)

    def click(self, *offer_ids):
        """The first of these that has a button, on the bar or else on the table."""
        showing = {b.spot.target: b for b in self.app.screen.table.spots.buttons if b.live}
        showing |= {b.entry.ids[1]: b for b in self.app.screen.bar.buttons if b.entry.ids}
        self.press(next(showing[name] for name in offer_ids if name in showing))

    def press(self, button):
        curtain = self.app.screen.dispatcher.curtain
        before = curtain.seat
        self.app.press(button)
        self.tally.presses += 1
        self.tally.hand_overs += curtain.seat not in (None, before)

    def look_at_the_cards(self):
        """Each player tries the laptop once. It counts if there is something to see."""
        for seat in range(PLAYERS):
            self.app.key_down(Key(Key.Key_1 + seat), ALT)
            peek = self.app.screen.peek
            self.tally.peeks += peek.seat == seat and self.view.seats[seat].has_secret
            self.app.key_up(Key(Key.Key_1 + seat), ALT)

    def called_and_checked_down(self, one_by_one=False):
        """The first release had a press for each player's call or check, and no other way."""
        together = () if one_by_one else ("rest_call", "all_check")
        self.click("deal")
        self.look_at_the_cards()
        while self.view.step not in ("ranking", "split"):
            self.click(*together, "call", "check", "deal", "show")
        return self._rank_and_narrate()

    def with_real_chips(self, tied=()):
        self.click("deal")
        self.look_at_the_cards()
        self.app.type(str(POT))
        self.press(self.app.screen.dispatcher.form.confirm)
        if tied:
            self.click("tie")
            form = self.app.screen.dispatcher.form
            for seat in tied:
                self.press(form.fields["seats"].buttons[str(seat)])
            self.press(form.confirm)
        return self._rank_and_narrate()

    def _rank_and_narrate(self):
        while self.view.step == "ranking":
            self.click(f"rank:{next(seat for seat in ORDER if seat in self.view.in_question)}")
        self.click("narrate")
        assert self.view.step == "telling"
        return self.tally

    def memory(self):
        story = self.app.story
        round_, curtain = story.state.round, self.app.screen.dispatcher.curtain
        if self.app.screen.dispatcher.form:
            self.app.type(" ".join(story.state.deck[: len(story.state.witnesses)]) + "\n")
            self.tally.presses += 1
        else:
            self.click("deal")
        self.click("follow:2")
        if self.app.screen.dispatcher.form:  # a blind card is entered as it is turned over
            self.app.type(f"{story.state.deck[0]}\n")
            self.tally.presses += 1
        self.click("pay")
        if self.view.choosing:
            self.app.click_table("spare:1")
            self.tally.presses += 1
        else:
            self.click("take")
        if curtain.seat is not None:
            self.press(self.app.button(f"I am {self.view.seats[2].name}: show me"))
            self.press(curtain.form.fields["card"].buttons[story.state.memories[1]])
            self.press(curtain.form.confirm)
        assert (self.view.step, len(self.view.widow)) == ("between", round_ + 1)
        return self.tally

    def flood(self):
        """007 buys three Floods and keeps the worst two, which are not those that start marked."""
        self.click("deal")
        while self.view.acting != (0,):
            self.click("call")
        self.tally = Tally()
        self.click("flood:3")
        self.press(self.app.button(f"I am {self.view.seats[0].name}: show me"))
        worst = [offer for offer in self.app.story.offers(0) if offer.secret][-1]
        self.press(self.app.button(worst.label))
        kept = self.app.story.view(0).players[0].cards
        assert worst.label == "Keep " + ", ".join(
            f"{c.corner} of {c.suit.name.lower()}" for c in kept
        )
        assert (self.view.step, self.app.screen.dispatcher.curtain.seat) == ("betting", None)
        return self.tally
