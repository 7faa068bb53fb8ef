"""Build one viewer's view, from nothing."""

from typing import Any

from coldopen.engine.views import Panel, SeatView
from coldopen.games.hangover import (
    answers,
    contest,
    crib,
    elements,
    payout,
    prices,
    ranking,
    script,
    timeline,
)
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.opening import durations, next_fact
from coldopen.games.hangover.panels import panels
from coldopen.games.hangover.rounds import leaving_bond, meter
from coldopen.games.hangover.state import BOND, FACTS, KINDS, Contest, Context, Hand, Telling
from coldopen.games.hangover.view import Fact, HangoverView, OpenAnswer, Player
from coldopen.pieces import blackjack
from coldopen.pieces.cards import UNSEEN
from coldopen.pieces.poker import best_hand, hand_so_far
from coldopen.words import Who, count, name_of, quote

Fields = dict[str, Any]
_DID = {None: "", "small": "small blind", "big": "big blind", "bet": "bet", "raise": "raised"}
_DID |= {"check": "checked", "call": "called"}


class Viewer:
    def __init__(self, game: Context, who: Who, speaker: Who) -> None:
        self.game, self.state, self.who, self.speaker = game, game.state, who, speaker

    def view(self) -> HangoverView:
        state, game = self.state, self.game
        rounds = list(state.rounds)
        if state.round:
            rounds[state.phase] = state.last_round
        players, settling = self.players(), state.stage.name in ("holiday", "task")
        view = HangoverView(
            **{"flood_price": game.options.small_blind, **self.cards_and_chips()},
            progress=(sum(rounds[: state.phase]) + state.round, sum(rounds) * (len(rounds) > 1)),
            seats=tuple(self.seat(seat, player) for seat, player in enumerate(players)),
            secrets=self.secrets(),
            step=state.stage.name,
            mode=state.mode,
            players=players,
            rounds=tuple(rounds),
            length_cards=(state.length_cards.get(0), state.length_cards.get(1)),
            lengths=durations(game) if state.step == "blackout_length" else {},
            premise=tuple(map(self.fact, FACTS)),
            entries=game.pack.table(next_fact(state)) if settling else (),
            m=state.m,
            task_done=state.task_done,
            phase=state.phase,
            round=state.round,
            hand=state.hands,
            button=state.button,
            meter=meter(game),
            leaving_bond=leaving_bond(game),
            prices={kind: prices.price(game, kind) for kind in KINDS},
            pot_prices=game.options.pot_prices,
            but_price=prices.but_price(game),
            no_but_times=game.pack.costs.no_but_times,
            timeline=timeline.timeline(state),
            characters=timeline.characters(state),
            clues=timeline.clue_views(state),
            looks_back=timeline.looks_back(state),
            last_stacks=self.last_stacks(),
        )
        return view.model_copy(update={"panels": panels(view)})

    def last_stacks(self) -> tuple[int, ...]:
        """A story that ends in mid-narration still owes some their shares.

        One that ends in mid-hand has a pot that is nobody's, so its stacks would not add up.
        """
        state, stage = self.state, self.state.stage
        if state.real_chips or isinstance(stage, Hand) or not timeline.looks_back(state):
            return ()
        waiting = stage.results[stage.told :] if isinstance(stage, Telling) else []
        owed = {result.seat: result.share for result in waiting}
        return tuple(chips + owed.get(seat, 0) for seat, chips in enumerate(state.stacks))

    def fact(self, name: str) -> Fact:
        told = self.state.premise.get(name)
        text, card = (quote(told.text), told.card) if told else ("", None)
        return Fact(name=name, label=FACTS[name], text=text, card=card)

    def cards_and_chips(self) -> Fields:
        if self.state.real_chips and self.state.step in ("between", "counting"):
            return {"crib": crib.crib(self.game)}
        match self.state.stage:
            case Hand() as hand:
                betting, to_act = Betting(self.game), hand.name == "betting"
                funds = self.state.stacks[hand.turn] // betting.flood_price
                return {
                    "board": tuple(None if card == UNSEEN else card for card in hand.board),
                    "in_question": ranking.in_question(hand) if hand.name == "ranking" else (),
                    "pot": hand.pot,
                    "flood_price": betting.flood_price,
                    "floods_open": min(betting.floods_now(hand.turn), funds) if to_act else 0,
                    "to_call": betting.to_call(hand.turn) if to_act else 0,
                }
            case Telling() as stage:
                held = stage.results[-1].cards
                best = best_hand([*held, *stage.board]) if held else None
                lit, moves = elements.current(self.state), answers.open_to(self.game)
                return {
                    "current": None if lit is None else lit + 1,
                    "card_moves": {move: tuple(n + 1 for n in on) for move, on in moves.items()},
                    "board": tuple(stage.board),
                    "winning": best.cards[: best.making] if best else (),
                    "narrators": tuple(result.seat for result in stage.results),
                    "told": stage.told,
                    "left": prices.left(self.game),
                    "answer": self.answer(stage),
                }
        return {}

    def answer(self, stage: Telling) -> OpenAnswer | None:
        if (opened := stage.proposal) is None:
            return None
        return OpenAnswer(
            link=opened.link,
            target=opened.target + 1,
            extra=answers.extra(self.game, opened),
            bill=answers.bill(self.game, opened),
            text="" if not opened.text or self.game.struck(opened.text) else quote(opened.text),
        )

    def players(self) -> tuple[Player, ...]:
        state, stage = self.state, self.state.stage
        parts: dict[int, Fields] = {}
        if isinstance(stage, Contest):
            parts = {seat: self.contestant(stage, seat) for seat in stage.hands}
        elif isinstance(stage, Hand):
            parts = {seat: self.bettor(stage, seat) for seat in stage.holes}
        elif isinstance(stage, Telling):
            parts = self.narrators(stage)
        return tuple(
            Player(chips=state.stacks[seat], away=seat in state.away, **parts.get(seat, {}))
            for seat in state.seats
        )

    def contestant(self, stage: Contest, seat: int) -> Fields:
        return {
            "cards": tuple(stage.hands[seat]),
            "bust": blackjack.total(stage.hands[seat]) > blackjack.BEST,
            "reason": contest.verdict(stage, seat),
            "place": stage.ranking.index(seat) + 1 if seat in stage.ranking else 0,
        }

    def bettor(self, hand: Hand, seat: int) -> Fields:
        hole = hand.holes[seat]
        folded, own = hole.folded is not None, seat == self.who and not self.state.real_cards
        all_in = not (self.state.stacks[seat] or self.state.real_chips)
        return {
            "cards": tuple(card if own else None for card in hole.cards),
            "bet": hole.bet,
            "did": "folded" if folded else "all in" if all_in else _DID[hole.did],
            "place": ranking.placed(hand).get(seat, 0),
            "folded": folded,
            "floods": hole.floods,
        }

    def narrators(self, stage: Telling) -> dict[int, Fields]:
        # The reasons take some working out, and only the split shows them.
        split = stage.name == "split"
        reasons = payout.reasons(stage.results, stage.board) if split else {}
        workings = payout.workings(stage.results) if split else {}
        budgets = prices.budgets(self.game)
        return {
            result.seat: {
                "cards": result.cards,
                "folded": result.folded is not None,
                "place": result.place,
                "reason": reasons.get(result.seat, ""),
                "share": result.share,
                "working": workings.get(result.seat, ""),
                "budget": budgets[result.seat],
            }
            for result in stage.results
        }

    def seat(self, seat: int, player: Player) -> SeatView:
        state = self.state
        chips = "" if state.real_chips else count(player.chips, "chip")
        notes = (chips, player.did, "sitting out" * player.away)
        on_the_line = seat == state.m and state.stage.name in ("task", "call", "waking")
        return SeatView(
            name=name_of(seat),
            role="007" if seat == BOND else "M" * on_the_line,
            status=", ".join(filter(None, notes)),
            has_secret=self.dealt_in(seat),
            ideas=script.ideas(state, seat) if seat in (self.who, self.speaker) else (),
        )

    def dealt_in(self, seat: int) -> bool:
        """The app holds cards for this seat."""
        hand = self.state.stage
        return isinstance(hand, Hand) and seat in hand.holes and not self.state.real_cards

    def secrets(self) -> tuple[Panel, ...]:
        if self.who is None or not self.dealt_in(self.who):
            return ()
        hand = self.state.at(Hand)
        cards = hand.holes[self.who].cards
        best = hand_so_far([*cards, *hand.board]).name
        lines = ("Keep two of these." if len(cards) > 2 else f"Your best so far: {best}.",)
        board = [Panel(title="The board", cards=tuple(hand.board))] if hand.board else []
        return (Panel(title="Your cards", cards=tuple(cards), lines=lines), *board)
