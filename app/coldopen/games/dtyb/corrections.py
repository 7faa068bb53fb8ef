"""Overrides: the table puts dice and tracks right."""

from collections.abc import Iterator

from coldopen.engine import chance
from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Amount, Choice, Offer, Pick, Preview, Toggle, public_words
from coldopen.engine.overrides import override
from coldopen.games.dtyb import dominance, objectives, plan, rolls
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.sentences import STATUSES
from coldopen.games.dtyb.state import BURNT_OUT, LIVE, VETERAN, AssetStatus, Gathering, Move
from coldopen.games.dtyb.tray import fallen
from coldopen.words import NAME_LIMIT, TextId, quote

_MOST = 30


def _amount(name: str, label: str, now: int, least: int, most: int = _MOST) -> Amount:
    return Amount(name=name, label=label, least=least, most=max(most, now), default=now)


class CorrectRoll(Move, id="correct_roll", at=("sixes", "effect"), by=By.TABLE):
    def _requests(self) -> dict[str, chance.Roll]:
        as_rolled = self.state.dice.model_copy(update={"sixes": {}})
        return rolls.requests(fallen(pieces_of(self.state), as_rolled), self.state.rolls)

    def offers(self) -> Iterator[Offer]:
        yield override(
            self.id, "Correct the dice", *(r.question for r in self._requests().values())
        )

    def preview(self) -> Preview:
        for pool, change in self.state.dice.sixes.items():
            if self.game.answer(self._requests()[pool]).count(6) < -change:
                refusal = f"{pool.label} must include the 6s that Menace took from it."
                return Preview(refusal=refusal)
        return Preview()

    def play(self) -> None:
        roll = self.state.dice
        faces = {name: self.game.answer(dice) for name, dice in self._requests().items()}
        roll.faces = {pool: faces[pool] for pool in roll.faces}
        roll.helpers = {seat: faces[f"helper_{seat}"] for seat in roll.helpers}
        self.state.stage.name = "sixes"
        dominance.record(self.game, "dice_corrected")


class CorrectAgent(Move, id="correct_agent:{seat}", at=LIVE, by=By.TABLE):
    seat: int
    rating: int
    converted: int
    exhaustion: int
    name: TextId | None

    def offers(self) -> Iterator[Offer]:
        for seat, agent in sorted(self.state.agents.items()):
            yield override(
                self.id_for(seat),
                f"Correct {agent.called}’s dossier",
                _amount("rating", "Experience rating", agent.rating, 1, VETERAN),
                _amount("converted", "Dice converted to Support", agent.converted, 0, VETERAN),
                _amount("exhaustion", "Exhaustion", agent.exhaustion, 0, BURNT_OUT),
                public_words("name", "A new name, from here on", NAME_LIMIT),
                detail="A typo in a name or an answer is mended in the journal.",
            )

    def preview(self) -> Preview:
        refusal = "An agent cannot have more converted dice than their rating."
        return Preview(refusal=refusal if self.converted > self.rating else None)

    def play(self) -> None:
        agent = self.state.agents[self.seat]
        if self.name:
            name = quote(self.name)
            self.game.narrate("goes_by", character=agent.career, before=agent.called, name=name)
        agent.rating, agent.converted = self.rating, self.converted
        agent.exhaustion, agent.name = self.exhaustion, self.name or agent.name
        self.game.say(
            "agent_corrected",
            agent=agent.called,
            experience=agent.experience,
            rating=agent.rating,
            exhaustion=agent.exhaustion,
        )


class CorrectBowls(Move, id="correct_bowls", at=LIVE, by=By.TABLE):
    opposition: int
    menace: int
    bowl: int

    def offers(self) -> Iterator[Offer]:
        if self.state.opposition:
            yield override(
                self.id,
                "Correct Opposition and the bowls",
                _amount("opposition", "Opposition", self.state.opposition, 1),
                _amount("menace", "Menace", self.state.menace, 0),
                _amount("bowl", "The Asset bowl", self.state.bowl, 0),
            )

    def play(self) -> None:
        state, rise = self.state, self.opposition - self.state.opposition
        state.opposition, state.menace, state.bowl = self.opposition, self.menace, self.bowl
        if isinstance(state.stage, Gathering):
            state.stage.called = max(1, state.stage.called + rise)
        self.game.say(
            "bowls_corrected", opposition=self.opposition, menace=self.menace, bowl=self.bowl
        )
        if rise > 0:
            plan.spring_events(self.game)


@reused
def _person(index: int, name: TextId) -> Choice:
    return Choice(name=str(index), label=quote(name))


class CorrectAsset(Move, id="correct_asset", at=LIVE, by=By.TABLE):
    asset: int
    value: int
    status: AssetStatus

    def offers(self) -> Iterator[Offer]:
        assets = self.state.assets
        known = [(n, asset) for n, asset in enumerate(assets) if asset.status != "turned"]
        if people := [_person(n, asset.name) for n, asset in known]:
            statuses = (Choice(name=name, label=label) for name, label in STATUSES.items())
            yield override(
                self.id,
                "Correct an asset",
                Pick.first("asset", "Who?", people, selects=True),
                _amount("value", "Value", 1, 1, max(_MOST, *(asset.value for asset in assets))),
                Pick.first("status", "They are", statuses),
            )

    def preview(self) -> Preview:
        asset = self.state.assets[self.asset]
        return Preview(suggested={"value": asset.value, "status": asset.status})

    def play(self) -> None:
        stage, asset = self.state.stage, self.state.assets[self.asset]
        self.state.change_asset(self.asset, value=self.value, status=self.status)
        if self.status != "ready":
            self.state.change_asset(self.asset, in_scene=False)
            if isinstance(stage, Gathering) and stage.stake.asset == self.asset:
                stage.stake.asset = None
        name = quote(asset.name)
        self.game.say("asset_corrected", name=name, value=self.value, status=self.status)


class CorrectHenchman(Move, id="correct_henchman", at=LIVE, by=By.TABLE):
    value: int
    in_scene: bool = False

    def offers(self) -> Iterator[Offer]:
        if henchman := self.state.henchman:
            value = _amount("value", "Value (0 takes them out of play)", henchman.value, 0)
            here = [Toggle(name="in_scene", label="In this scene", default=henchman.in_scene)]
            in_a_scene = bool(self.state.objective) and not self.state.between_scenes
            yield override(self.id, "Correct the henchman", value, *here * in_a_scene)

    def play(self) -> None:
        henchman = self.state.henchman
        assert henchman
        henchman.value, henchman.in_scene, name = self.value, self.in_scene, quote(henchman.name)
        if self.value:
            self.game.say("henchman_corrected", name=name, value=self.value, in_scene=self.in_scene)
            return
        self.state.lose_henchman("sacrificed")
        self.game.say("henchman_removed", name=name)


class RewordThreat(objectives.StateThreat, id="reword_threat", at=LIVE, by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        if self.state.threat:
            yield override(self.id, "Reword the Threat", self.words())


class SwitchOdds(Move, id="odds", at=LIVE, by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        yield override(
            self.id, "Hide the odds" if self.state.show_odds else "Show the odds", ordinary=True
        )

    def play(self) -> None:
        self.state.show_odds = not self.state.show_odds
        self.game.say("odds_shown" if self.state.show_odds else "odds_hidden")
