"""After the dice fall: Control’s 6s, then what the dominant pool does."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from coldopen.engine.events import Arg, DiceRolled
from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.games.dtyb import effects, menace
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.state import (
    CONTROL,
    MOST_DICE,
    PRICES,
    Agent,
    Context,
    Effect,
    Move,
    Playing,
    State,
)
from coldopen.games.dtyb.tray import fallen
from coldopen.words import EVERYONE, quote, sentence


def record(game: Context, key: str, **args: Arg) -> None:
    """Put the dice in the journal."""
    game.state.dice.judge()
    tray, result = fallen(pieces_of(game.state), game.state.dice), game.state.dice.result
    args |= {"successes": result.successes, "against": result.against}
    pools = tuple(row.as_dice() for row in tray.rows)
    game.emit(DiceRolled(audience=EVERYONE, pools=pools, key=key, args=args))


def stand(game: Context) -> None:
    state, roll = game.state, game.state.dice
    if roll.sixes:
        record(game, "after_menace")
    agent, result = state.agents[roll.lead].called, roll.result
    dominant = result.dominant.value if result.dominant else ""
    game.say("stands", agent=agent, success=result.success, dominant=dominant, why=result.reason)
    state.stage = Playing(name="effect")
    if effect := effects.effect_of(state, roll):
        _apply(game, effect)


def _apply(game: Context, effect: Effect) -> None:
    state, roll = game.state, game.state.dice
    roll.effect, roll.shared = effect, effects.shares_of(game, roll)
    state.stage = Playing(name="scene")
    for seat, share in ({roll.lead: effect} | roll.shared).items():
        _take(state, state.agents[seat], share)
        say: Callable[..., None] = game.narrate if share.kind in ("slain", "killed") else game.say
        say(share.kind, agent=state.agents[seat].called, name=quote(share.name), value=share.to)


def _take(state: State, agent: Agent, effect: Effect) -> None:
    match effect.kind:
        case "converted" | "blown":
            agent.converted += 1
        case "tired" | "burnt_out" | "rested":
            agent.exhaustion = effect.to
        case "raised" if state.dice.asset is not None:
            state.change_asset(state.dice.asset, value=effect.to)
        case "menace":
            state.menace += 1
    if effect.kind in PRICES:
        agent.pay(PRICES[effect.kind])


class Stand(Move, id="stand", at="sixes"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Let it stand", primary=True, target="tray")

    def play(self) -> None:
        stand(self.game)


class AddSix(Move, id="add_six", at="sixes"):
    CHANGE: ClassVar[int] = 1
    WORDS: ClassVar[tuple[str, str]] = "Add a 6", "adds_six"
    pool: Pool

    def offers(self) -> Iterator[Offer]:
        roll, label = self.state.dice, self.WORDS[0]
        if choices := [
            Choice(name=pool, label=pool.label, detail=self._change(pool), target=f"pool:{pool}")
            for pool in Pool
            if pool in roll.faces and (self.CHANGE > 0 or 6 in roll.standing(pool))
            if roll.sixes.get(pool, 0) + self.CHANGE <= MOST_DICE
        ]:
            yield Offer(
                id=self.id,
                label=label,
                detail="A 6 can change which pool dominates, but never who wins.",
                cost=menace.COST,
                inputs=(Pick.first("pool", "Which pool?", choices),),
                kind="aside",
            )

    def _change(self, pool: Pool) -> str:
        roll = self.state.dice
        if (after := roll.with_six(pool, self.CHANGE).result.dominant) is None:
            return "no pool would dominate"
        return f"{after.label} would {'still ' * (after == roll.result.dominant)}dominate"

    def preview(self) -> Preview:
        after = self.state.dice.with_six(self.pool, self.CHANGE)
        same = after.result.dominant == self.state.dice.result.dominant
        return Preview(
            cost=menace.COST,
            lines=(sentence(f"{self._change(self.pool)}."), effects.consequence(self.game, after)),
            warnings=("By itself, this 6 changes nothing.",) if same else (),
        )

    def play(self) -> None:
        menace.spend(self.state)
        self.state.roll = self.state.dice.with_six(self.pool, self.CHANGE)
        self.game.say(self.WORDS[1], pool=self.pool.value)


class TakeSix(AddSix, id="take_six"):
    CHANGE = -1
    WORDS = "Take a 6 away", "takes_six"


class Slay(Move, id="slay", at="effect"):
    def offers(self) -> Iterator[Offer]:
        if self.who != CONTROL and (henchman := self.state.henchman_here):
            label, detail = f"Kill {quote(henchman.name)}", "The henchman is gone for good."
            yield Offer(id=self.id, label=label, detail=detail, target="henchman", primary=True)

    def play(self) -> None:
        henchman = self.state.henchman
        assert henchman
        self.state.lose_henchman("dead")
        _apply(self.game, Effect(kind="slain", name=henchman.name))


class Rest(Move, id="rest", at="effect"):
    def offers(self) -> Iterator[Offer]:
        if self.who != CONTROL and (now := self.state.agents[self.mover].exhaustion):
            detail, usual = f"It falls to {now - 1}.", not self.state.henchman_here
            yield Offer(id=self.id, label="Shed 1 Exhaustion", detail=detail, primary=usual)

    def play(self) -> None:
        _apply(self.game, Effect(kind="rested", to=self.state.agents[self.mover].exhaustion - 1))


class Decline(Move, id="decline", at="effect"):
    def offers(self) -> Iterator[Offer]:
        if self.who != CONTROL:
            yield Offer(id=self.id, label="Leave things as they are")
        elif self.state.dice.sixes:
            yield Offer(id=self.id, label="Spare them", primary=True)

    def play(self) -> None:
        _apply(self.game, Effect(kind="spared" if self.who == CONTROL else "declined"))


class Brood(Move, id="brood", at="effect"):
    def offers(self) -> Iterator[Offer]:
        if self.who == CONTROL and not self.state.dice.sixes:
            yield Offer(id=self.id, label="Take 1 Menace", target="menace", primary=True)

    def play(self) -> None:
        _apply(self.game, Effect(kind="menace"))


class Kill(Move, id="kill:{asset}", at="effect"):
    asset: int

    def offers(self) -> Iterator[Offer]:
        for index in self.state.at_risk if self.who == CONTROL else ():
            label, detail = f"Kill {quote(self.state.assets[index].name)}", "They never return."
            yield Offer(id=self.id_for(index), label=label, detail=detail, target=f"asset:{index}")

    def play(self) -> None:
        asset = self.state.assets[self.asset]
        self.state.change_asset(self.asset, status="dead", in_scene=False)
        self.state.mourn(self.asset, self.state.dice.lead)
        _apply(self.game, Effect(kind="killed", name=asset.name))
