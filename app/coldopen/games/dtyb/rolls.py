"""A roll, from Control’s call until the dice lie still."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from coldopen.engine import chance, offers
from coldopen.engine.offers import Amount, Choice, Input, Offer, Pick, Preview, Toggle
from coldopen.games.dtyb import dominance
from coldopen.games.dtyb.assets import asset_choice
from coldopen.games.dtyb.options import Options
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.service_record import words
from coldopen.games.dtyb.state import (
    CONTROL,
    GATHERING,
    MOST_SUPPORT,
    Context,
    Gathering,
    Move,
    Playing,
    Roll,
    State,
)
from coldopen.games.dtyb.tray import NO_ASSET, HelpRules, Tray, gathered, stake_of
from coldopen.words import TextId, count, quote


def help_rules(options: Options) -> HelpRules:
    return HelpRules(most=options.most_helpers, shared=options.helpers_share)


def unasked(game: Context) -> list[int]:
    """Those who are not helping with the roll, and still may."""
    helpers = game.state.at(Gathering).stake.helpers
    full = len(helpers) == game.options.most_helpers
    return [] if full else [seat for seat in game.state.could_help if seat not in helpers]


def obstacle(game: Context) -> str:
    stage = game.state.stage
    return words(game, stage.obstacle) if isinstance(stage, Gathering) else ""


def tray_of(game: Context, stage: Gathering | None = None) -> Tray:
    state, stage, rules = game.state, stage or game.state.at(Gathering), help_rules(game.options)
    return gathered(pieces_of(state), stage.lead, stage.called, stage.stake, state.show_odds, rules)


def requests(tray: Tray, number: int) -> dict[str, chance.Roll]:
    """One for each pool as it is rolled, labelled so that a mistake can be found."""
    rows = (row for row in tray.rows if row.dice)
    return {r.name: chance.Roll(r.name, r.label, len(r.dice), ("roll", number)) for r in rows}


def _agents(state: State, seats: list[int]) -> tuple[Choice, ...]:
    return tuple(
        Choice(name=str(seat), label=state.agents[seat].called, target=f"agent:{seat}")
        for seat in seats
    )


def _sizes(tray: Tray) -> str:
    ours, theirs = sum(len(row.dice) for row in tray.rows[:-1]), len(tray.rows[-1].dice)
    return f"{count(ours, 'die', 'dice')} against {theirs}."


def prospects(game: Context, stage: Gathering) -> Preview:
    tray = tray_of(game, stage)
    chances = [("The agent wins", tray.chance)]
    chances += ((f"{row.pool.label} dominates", row.chance) for row in tray.rows if row.pool)
    chances.append(("The helpers pay too", tray.shared_chance))
    return Preview(
        answers=obstacle(game),
        lines=(_sizes(tray), *tray.help_costs),
        warnings=tray.warnings,
        odds=tuple(offers.Likelihood(label=name, chance=p) for name, p in chances if p is not None),
    )


class Call(Move, id="call", at="scene"):
    lead: int | None = None
    dice: int
    obstacle: TextId | None

    def offers(self) -> Iterator[Offer]:
        state = self.state
        seats, henchman, most = state.in_field, state.henchman_here, state.opposition
        against = count(most + (henchman.value if henchman else 0), "die", "dice")
        besides = f", besides {quote(henchman.name)}’s {henchman.value}" if henchman else ""
        label = f"Opposition dice{besides}"
        # After a roll or some news, Control’s last words told that, and not the next obstacle.
        scene_set = not (state.roll or state.news)
        inputs: list[Input] = [
            Amount(name="dice", label=label, least=1, most=most, default=most),
            offers.public_words("obstacle", "What stands in the way?", passage=scene_set),
        ]
        if several := len(seats) > 1:
            agents, next_up = _agents(state, seats), str(seats[state.rolls % len(seats)])
            inputs.insert(0, Pick(name="lead", label="Who leads?", choices=agents, default=next_up))
        yield Offer(
            id=self.id,
            label="Call for a roll",
            detail=f"Against {against}.",
            inputs=tuple(inputs),
            quick=not several,
            primary=True,
        )

    def play(self) -> None:
        lead = self.lead or self.state.in_field[0]
        stake = stake_of({}, self.game.options.always_roll_exhaustion)
        self.state.stage = Gathering(
            name="gather", lead=lead, called=self.dice, stake=stake, obstacle=self.obstacle
        )
        self.state.roll = None
        self.game.tell("obstacle", CONTROL, self.obstacle)


class RollDice(Move, id="roll", at=GATHERING):
    REAL: ClassVar[bool] = False

    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Roll", detail=_sizes(tray_of(self.game)), primary=True)

    def play(self) -> None:
        game, state, tray = self.game, self.state, tray_of(self.game)
        agent, stake = state.agents[tray.lead], tray.stake
        state.rolls += 1
        state.change_objective(rolls=state.objectives[-1].rolls + 1)
        faces = {name: game.answer(dice) for name, dice in requests(tray, state.rolls).items()}
        if stake.push and not agent.burnt_out:
            agent.exhaustion += 1
            game.say("pushes", agent=agent.called, value=agent.exhaustion)
        if stake.asset is not None:
            state.change_asset(stake.asset, in_scene=True)
        state.roll = Roll(
            lead=tray.lead,
            faces={row.pool: faces[row.name] for row in tray.rows if row.dice and row.pool},
            helpers={row.helper: faces[row.name] for row in tray.rows if row.dice and row.helper},
            asset=stake.asset,
        )
        state.stage = Playing(name="sixes")
        helpers = tuple(state.agents[seat].called for seat in stake.helpers)
        dominance.record(game, "rolls", agent=agent.called, helpers=helpers, real=self.REAL)


class RollRealDice(RollDice, id="real"):
    REAL = True

    def offers(self) -> Iterator[Offer]:
        inputs = tuple(dice.question for dice in requests(tray_of(self.game), 0).values())
        detail = "Roll your own instead."
        yield Offer(
            id=self.id,
            label="Type in real dice",
            detail=detail,
            confirm="Count them",
            inputs=inputs,
        )


class Gather(Move, id="gather", at=GATHERING):
    """The tray itself. Each change to it is this move, so every screen has the same dice."""

    support: int
    exhaustion: bool = False
    push: bool = False
    asset: int | Literal["none"] = NO_ASSET

    def offers(self) -> Iterator[Offer]:
        inputs = tuple(self._stakes())
        yield Offer(id=self.id, label="Choose the dice", inputs=inputs, kind="aside", place="tray")

    def _stakes(self) -> Iterator[Input]:
        state, agent = self.state, self.state.agents[self.mover]
        stake, label = state.at(Gathering).stake, "Support (it risks your cover)"
        most, now, target = MOST_SUPPORT, stake.support, "pool:support"
        yield Amount(name="support", label=label, least=0, most=most, default=now, target=target)
        target = "pool:exhaustion"
        if agent.exhaustion and not self.game.options.always_roll_exhaustion:
            label = f"Roll {agent.exhaustion} Exhaustion"
            yield Toggle(name="exhaustion", label=label, default=stake.exhaustion, target=target)
            target = "push"
        if not agent.burnt_out:
            label = f"Push Exhaustion to {agent.exhaustion + 1}"
            yield Toggle(name="push", label=label, default=stake.push, target=target)
        if ready := state.assets_that_are("ready"):
            nobody = Choice(name=NO_ASSET, label="No asset", target="pool:asset")
            yield Pick(
                name="asset",
                label="Asset",
                choices=(nobody, *(asset_choice(index, asset) for index, asset in ready.items())),
                default=NO_ASSET if stake.asset is None else str(stake.asset),
            )

    def _chosen(self) -> Gathering:
        stage, always = self.state.at(Gathering), self.game.options.always_roll_exhaustion
        # A push rolls all of it, so taking Exhaustion out of the tray takes the push too.
        optional = self.state.agents[self.mover].exhaustion and not always
        dropped = optional and stage.stake.push and not self.exhaustion
        stake = stake_of({**vars(self), "push": self.push and not dropped}, always)
        stake.helpers = list(stage.stake.helpers)
        return stage.model_copy(update={"name": "ready", "stake": stake, "asked_how": None})

    def preview(self) -> Preview:
        return prospects(self.game, self._chosen())

    def play(self) -> None:
        self.state.stage = self._chosen()


class Flashback(Move, id="flashback", at=GATHERING):
    flashback: TextId

    def offers(self) -> Iterator[Offer]:
        if self.state.at(Gathering).stake.support:
            label = "The flashback"
            yield Offer(
                id=self.id,
                about=f"roll {self.state.rolls + 1}",
                label="Tell a flashback",
                detail="How you arranged this Support.",
                inputs=(offers.public_words("flashback", label, required=True, passage=True),),
                kind="aside",
            )

    def play(self) -> None:
        self.game.tell("flashback", self.who, self.flashback, "Flashback")
