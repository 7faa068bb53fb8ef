"""Agents who choose to help with another’s roll."""

from collections.abc import Iterator

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.moves import By
from coldopen.engine.offers import Group, Offer, Preview, public_words
from coldopen.games.dtyb import rolls
from coldopen.games.dtyb.options import Options
from coldopen.games.dtyb.state import BURNT_OUT, GATHERING, Context, Gathering, Move
from coldopen.words import TextId, count

_GROUP = Group(id="help", label="Help")
_BOTS_HELP = "I watch the way out, and keep the engine running."


def too_many(options: Options, helpers: int) -> str | None:
    most = options.most_helpers
    if most is None or helpers <= most:
        return None
    return f"By the house rules, {f'only {most}' if most else 'nobody'} may help with a roll."


class Help(Move, id="help", at=GATHERING, by=By.ANY_SEAT):
    how: TextId | None

    def offers(self) -> Iterator[Offer]:
        stage, options = self.state.at(Gathering), self.game.options
        if self.who in self.state.could_help and self.who not in stage.stake.helpers:
            agent = self.state.agents[self.mover]
            price = ", and shares the price" if options.helpers_share else ""
            yield Offer(
                id=self.id,
                about=f"roll {self.state.rolls + 1}",
                label=f"{agent.called} helps",
                confirm="Help",
                detail=f"Adds {count(agent.experience, 'die', 'dice')}{price}.",
                blocked=too_many(options, len(stage.stake.helpers) + 1),
                inputs=(public_words("how", "How do you help?", passage=True),),
                kind="aside",
                group=_GROUP,
                quick=True,
                place="table",
                target=f"help:{self.who}",
            )

    def _helped(self) -> Gathering:
        stage = self.state.at(Gathering).model_copy(deep=True)
        stage.stake.helpers = sorted([*stage.stake.helpers, self.mover])
        return stage

    def preview(self) -> Preview:
        return rolls.prospects(self.game, self._helped())

    def play(self) -> None:
        self.state.stage = stage = self._helped()
        stage.asked_how = None if self.how else self.mover
        self.game.tell("helps", self.who, self.how, "Helping")


class StepBack(Move, id="step_back", at=GATHERING, by=By.ANY_SEAT):
    def offers(self) -> Iterator[Offer]:
        if self.who in self.state.at(Gathering).stake.helpers:
            yield Offer(
                id=self.id,
                label=f"{self.state.agents[self.mover].called} stops helping",
                detail="Their dice leave the tray.",
                kind="aside",
                group=_GROUP,
                place="table",
                target=f"help:{self.who}",
            )

    def play(self) -> None:
        stage = self.state.at(Gathering)
        stage.stake.helpers.remove(self.mover)
        stage.asked_how = None if stage.asked_how == self.who else stage.asked_how


def volunteer(game: Context, seat: int) -> MoveRequest | None:
    """Bots take turns to help, unless sharing the price could be their fall."""
    state, options = game.state, game.options
    if state.step != "gather" or state.at(Gathering).stake.helpers or too_many(options, 1):
        return None
    able = state.could_help
    if not able or seat != able[state.rolls % len(able)]:
        return None
    agent = state.agents[seat]
    frail = agent.experience == 1 or agent.exhaustion >= BURNT_OUT - 1
    return (
        None if options.helpers_share and frail else MoveRequest(seat, Help.id, {"how": _BOTS_HELP})
    )
