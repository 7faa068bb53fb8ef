"""The cues of a hand of Hold'em. With real cards they also say what to deal, and to whom."""

from typing import Final

from coldopen.engine.views import Cue
from coldopen.games.hangover import ranking
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.sentences import NEXT_STREET
from coldopen.games.hangover.state import FLOP, PREFLOP, RIVER, STREETS, Context, Hand, State
from coldopen.words import count, listed, name_of

_KEEP_CARDS: Final = "Keep your cards if you fold: every hand is ranked."


def cue(game: Context, hand: Hand) -> Cue:
    state, button = game.state, (game.state.button,)
    dealer = name_of(*button)
    match hand.name:
        case "flood":
            hint = "Nobody else may look. The betting goes on afterwards."
            task = f"{name_of(hand.turn)}, look at your Floods and keep two cards"
            return Cue(task, hint, "floods", (hand.turn,))
        case "dealing":
            hint = "Cards in the middle belong to everyone."
            return Cue(f"{dealer}, deal {NEXT_STREET[hand.street]}", hint, "betting", button)
        case "showdown":
            hint = "The betting is over. Every hand is ranked, and the pot is shared by rank."
            return Cue(f"{dealer}, show the hands", hint, "split", button)
        case "counting":
            hint = f"Play the hand out. {_KEEP_CARDS} Afterwards, give the pot and the order."
            return Cue(f"{dealer}, deal two cards each", hint, "real")
        case "ranking":
            return _ranking(state, hand)
    return _betting(game, hand)


def _betting(game: Context, hand: Hand) -> Cue:
    betting, real = Betting(game), game.state.real_cards
    player, dealer = name_of(hand.turn), name_of(game.state.button)
    call, total = betting.to_call(hand.turn), betting.raise_to(hand.turn)
    moves = [f"call {call}" if call else "check"]
    if not betting.raise_blocked(hand.turn):
        moves.append(f"raise to {total}" if betting.high else f"bet {total}")
    choice = listed([*moves, *["fold"] * bool(call)], "or")
    task = f"{player}, {choice}"
    hint = "Your best five cards count. What you win is the limit on what you tell."
    if not hand.flooded and (floods := betting.floods_left(hand.turn)):
        price = f"{betting.flood_price}{' each' * (floods > 1)}"
        hint = f"First you may buy {count(floods, 'extra card')}, for {price}, and keep two."
    opening = not hand.acted and hand.bets == (hand.street == PREFLOP)
    if real and hand.flooded:
        task = f"Once dealt {count(hand.flooded, 'Flood')}, {player} may {choice}"
        hint = f"Floods are dealt face down. {player} discards down to two cards, and then bets."
    elif real and opening and hand.street == PREFLOP:
        task = f"Once everyone has two cards, {player} may {choice}"
        hint = f"{dealer} shuffles and deals, face down. {_KEEP_CARDS}"
    elif real and opening:
        task = f"Once {NEXT_STREET[hand.street - 1]} is dealt, {player} may {choice}"
        hint = f"{dealer} burns a card and turns up {'three' if hand.street == FLOP else 'one'}."
    elif opening and hand.street == PREFLOP:
        hint = "Everyone, peek at your two cards. The best hand gets the most say in the story."
    return Cue(task, hint, "betting", (hand.turn,))


def _ranking(state: State, hand: Hand) -> Cue:
    place, folded = len(ranking.placed(hand)) + 1, hand.holes[ranking.in_question(hand)[0]].folded
    task = "Who has the best hand?" if place == 1 else f"Who comes {ordinal(place)}?"
    if state.real_chips:
        hint = "Whoever stayed in longer ranks higher. Between equals, the better hand does."
        return Cue(task, hint, "real")
    if folded is not None:
        task = f"Who has the best hand of those who folded {STREETS[folded]}?"
    if ranking.cards_entered(hand):
        hint = "Their cards were not entered. Tap the names from best to worst, or say who ties."
        return Cue(task, hint, "real")
    hint = (
        "Show the hands. Tap the names from best to worst, or enter the cards to have them ranked."
    )
    if hand.street < RIVER:
        hint = f"{name_of(state.button)} deals the board out to five cards. {hint}"
    return Cue(task, hint, "real")
