"""What Control buys with Menace between rolls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from coldopen.engine.offers import Group, Input, Offer, Toggle, public_words
from coldopen.games.dtyb import figures, news, plan, prompts
from coldopen.games.dtyb.assets import asset_pick
from coldopen.games.dtyb.mission import GOAL_LIMIT
from coldopen.games.dtyb.state import (
    CONTROL,
    HENCHMAN_VALUE,
    MOST_DICE,
    Asset,
    Context,
    Henchman,
    Move,
    News,
    State,
)
from coldopen.words import NAME_LIMIT, TextId, count, quote

COST: Final = "1 Menace"
_GROUP = Group(id="menace", label="Spend Menace")


def spend(state: State) -> None:
    state.menace -= 1
    state.bowl += 1


class Enter(Move, id="enter", at="scene", by=CONTROL):
    def offers(self) -> Iterator[Offer]:
        if (henchman := self.state.henchman) and not henchman.in_scene:
            yield Offer(
                id=self.id,
                label="Bring the henchman in",
                detail=f"{count(henchman.value, 'more die', 'more dice')} in this scene.",
                kind="aside",
                place="table",
                target="henchman",
            )

    def play(self) -> None:
        _enter(self.game)


def _enter(game: Context) -> None:
    assert game.state.henchman
    game.state.henchman.in_scene = True
    game.say("henchman_enters", name=quote(game.state.henchman.name))


class _Spend(Move, at=("orders", "scene", "interlude"), by=CONTROL):
    def on_sale(
        self, label: str, detail: str, blocked: str | None, *inputs: Input, target: str = ""
    ) -> Iterator[Offer]:
        if self.state.menace:
            yield Offer(
                id=self.id,
                label=label,
                detail=detail,
                cost=COST,
                blocked=blocked,
                inputs=inputs,
                kind="aside",
                group=_GROUP,
                target=target,
            )


class Escalate(_Spend, id="escalate"):
    def offers(self) -> Iterator[Offer]:
        cap, now = self.game.options.opposition_cap or MOST_DICE, self.state.opposition
        capped = f"Opposition is capped at {cap}." if now >= cap else None
        detail = "For the rest of the mission. The die you spend goes to the agents’ bowl."
        return self.on_sale(f"Raise Opposition to {now + 1}", detail, capped, target="opposition")

    def play(self) -> None:
        spend(self.state)
        self.state.opposition += 1
        self.game.say("escalated", value=self.state.opposition)
        plan.spring_events(self.game)


class _TakeOn(_Spend):
    enter: bool = False

    def for_hire(self, label: str, detail: str, *inputs: Input) -> Iterator[Offer]:
        henchman = self.state.henchman
        taken = f"{quote(henchman.name)} is still at large." if henchman else None
        if self.state.step == "scene":
            inputs += (Toggle(name="enter", label="They enter this scene", default=True),)
        return self.on_sale(label, detail, taken, *inputs)

    def take_on(self, henchman: Henchman, arrival: News, reveals: bool = False) -> None:
        spend(self.state)
        self.state.henchman = henchman
        news.announce(self.state, arrival)
        name, role = quote(henchman.name), quote(henchman.role)
        self.game.narrate(arrival.kind, reveals=reveals, name=name, role=role)
        self.game.say("henchman_cost", value=henchman.value)
        if self.enter:
            _enter(self.game)


class Hire(_TakeOn, id="hire"):
    known: str = figures.NEW
    name: TextId | None
    role: TextId | None

    def offers(self) -> Iterator[Offer]:
        return self.for_hire(
            "Hire a henchman",
            f"{HENCHMAN_VALUE} more Opposition dice in their scenes, or an old enemy’s value.",
            *figures.whom(self.game),
            public_words("name", "Name (left empty, the next on your desk)", NAME_LIMIT),
            public_words("role", "Who they are", GOAL_LIMIT),
        )

    def play(self) -> None:
        game, state, name, role = self.game, self.state, self.name, self.role
        was, picture = None, ""
        if known := figures.bystanders(game).get(self.known):
            name, role = name or known.name, role or known.line
        if name is None and (planned := state.unused("henchman")):
            name, role, was = planned[0].text, role or planned[0].notes, planned[0].was
            picture = planned[0].picture
            state.used.append(planned[0].key)
            game.disclose(name, role, was.description if was else None)
        elif name is None:
            number = state.stand_ins.get("henchman", 0) + state.henchmen_hired
            stand_in, their_role = prompts.stand_in("henchman", number)
            name, role = game.keep(stand_in), role or game.keep(their_role)
        state.henchmen_hired += 1
        arrival = News(kind="hired", texts=[name, role] if role else [name])
        henchman = Henchman(name=name, role=role)
        if was:
            henchman.value, henchman.asset = was.value, len(state.assets)
            state.assets += (replace(was, name=name, role=role, status="turned"),)
            arrival = News(kind="turned", texts=[name])
        else:
            state.hired += (Asset(name, role, status="turned", career=known.key if known else ""),)
        self.take_on(henchman, arrival, reveals=not (self.name or known))
        if picture:
            state.pictures[figures.henchman_key(state)] = picture


class TurnAsset(_TakeOn, id="turn"):
    asset: int

    def offers(self) -> Iterator[Offer]:
        detail = "A sacrificed asset is the henchman, at their old value."
        if lost := self.state.assets_that_are("sacrificed"):
            whom = asset_pick(lost, "Who comes back?")
            yield from self.for_hire("Turn an old friend", detail, whom)

    def play(self) -> None:
        asset = self.state.assets[self.asset]
        self.state.change_asset(self.asset, status="turned")
        henchman = Henchman(name=asset.name, role=asset.role, value=asset.value, asset=self.asset)
        self.take_on(henchman, News(kind="turned", texts=[asset.name]))
