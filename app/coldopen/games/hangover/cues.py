"""The sentence that says who acts and what they do, for people who have not read the rules."""

from typing import Final

from coldopen.engine.views import Cue
from coldopen.games.hangover import answers, clues, contest, hand_cues, opening, prices
from coldopen.games.hangover.elements import whose
from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.state import (
    BLACKOUT,
    BOND,
    PHASES,
    STREETS,
    Contest,
    Context,
    Hand,
    State,
    Telling,
    Waiting,
)
from coldopen.pieces import blackjack
from coldopen.words import count, name_of

_BOND: Final = name_of(BOND)
_BLACKJACK: Final = "Deal two cards each, face up, then hit or stand. Nearest to 21 wins."
_STAGES: Final = {
    "length": "How long a night?",
    "blackout_length": "How long a night?",
    "holiday": "The holiday",
    "packing": "The holiday",
    "epilogue": "Epilogue",
    "closed": "The end",
}
_AIMS: Final = (
    "Tell it forwards: the holiday goes wrong, and the martinis begin.",
    "Tell it backwards: each turn happened before the one told last.",
    "Tell it forwards: 007 knows what he did, and has to put it right.",
)
_LAST_AIMS: Final = (
    "Last round: bring him to the moment when it all goes dark.",
    "Last round: join this up with the moment when it all went dark.",
    "Last round: get M’s task done.",
)


def stage(state: State) -> str:
    if state.stage.name in _STAGES:
        return _STAGES[state.stage.name]
    if state.stage.name != "between" and not isinstance(state.stage, Hand | Telling):
        return "The morning after" if state.round else "M’s call"
    where = f"{PHASES[state.phase]} · round {state.round} of {state.last_round}"
    if isinstance(state.stage, Hand) and state.step not in ("counting", "ranking"):
        return f"{where} · {STREETS[state.stage.street]}"
    return where


def cue(game: Context) -> Cue:
    match game.state.stage:
        case Waiting():
            return _waiting(game)
        case Contest() as contest_:
            return _contest(game.state, contest_)
        case Hand() as hand:
            return hand_cues.cue(game, hand)
        case Telling() as telling:
            return _telling(game, telling)


def _aim(state: State) -> str:
    last = state.round == state.last_round
    if state.phase == BLACKOUT and last and (unexplained := clues.still_open(state)):
        left = count(len(unexplained), "clue")
        return f"Last round: reach his last memory. Nothing explains {left} yet."
    return (_LAST_AIMS if last else _AIMS)[state.phase]


def _waiting(game: Context) -> Cue:
    state = game.state
    m, voice = name_of(state.m or BOND), BOND if state.m in state.away else state.m
    match state.step:
        case "length":
            hint = "A round is one hand of poker, and then everyone adds to the story."
            return Cue.to(BOND, "draw a card to see how soon 007 blacks out", hint, "length")
        case "blackout_length":
            hint = f"He blacks out after {state.rounds[0]} rounds. Decide together, or draw."
            return Cue("How many rounds does the blackout last?", hint, "length")
        case "holiday":
            time = game.options.duration(sum(state.rounds), len(state.playing))
            hint = f"The story has {sum(state.rounds)} rounds, which take about {time}."
            return Cue.to(BOND, f"settle 007’s {opening.next_fact(state)}", hint, "holiday")
        case "packing":
            hint = "Keep it short: he is about to be interrupted."
            return Cue.to(BOND, "tell how 007 packs", hint, "holiday")
        case "part" if state.real_cards:
            hint = f"The phone is ringing. Everyone but 007 plays Blackjack. {_BLACKJACK}"
            return Cue("Who wins the part of M?", hint, "blackjack", (BOND,), BOND)
        case "part":
            hint = "M is on the line. Everyone but 007 plays Blackjack for the part, or just agree."
            return Cue("Who plays M?", hint, "blackjack", (BOND,), BOND)
        case "call":
            hint = "Then 007 sets off, but stops short of both the task and the holiday."
            return Cue(f"{m} and {_BOND}, play out M’s call", hint, "holiday", (BOND,), voice)
        case "waking":
            hint = "A day has gone, the task is not done, and M is furious. The clues come next."
            task = f"{name_of(voice or BOND)}, wake 007 with an angry call from M"
            return Cue(task, hint, "waking", (BOND,), voice)
        case "awake":
            hint = "The blackout is told backwards from here, and has to explain every clue."
            return Cue.to(BOND, "tell how 007 takes it all in", hint, "waking")
        case "between":
            return Cue.to(state.button, f"deal round {state.round}", _aim(state), "meter")
        case "epilogue":
            hint = "Anyone may join in, for free. Then close the file: was M’s task done?"
            return Cue.to(BOND, "tell what is left of the holiday", hint, "ending")
    done = "done" if state.task_done else "still not done"
    return Cue(f"The task is {done}, and 007 needs a holiday", "", "ending")


def _contest(state: State, stage: Contest) -> Cue:
    seat = stage.waiting[0]
    if stage.name == "blackjack":
        prize = "plays M" if state.m is None else "gives the first clue"
        hint = f"Nearest to 21 without going over {prize}. An ace is 1 or 11, and a picture 10."
        points = blackjack.total(stage.hands[seat])
        return Cue(f"{name_of(seat)}, hit or stand on {points}?", hint, "blackjack", (seat,), seat)
    if stage.name == "placing":
        question = f"Who comes {ordinal(len(stage.ranking) + 1)}?"
        task = question if stage.ranking else "Who wins at Blackjack?"
        how = "Busts come last. In a tie, fewer cards win, then a cut."
        hint = how if stage.ranking else f"Everyone but 007 plays. {_BLACKJACK}"
        return Cue(task, f"{hint} Tap the names from best to worst.", "blackjack")
    if stage.name == "task":
        hint = "Something so small that it could not possibly spoil a holiday."
        return Cue.to(seat, "play M and give 007 a task", hint, "holiday")
    hint = "Add one clue. The stranger the better: the blackout will have to explain it."
    if contest.located(state):
        return Cue.to(seat, "who or what is with 007?", hint, "waking")
    if len(stage.waiting) == 1:
        return Cue.to(seat, "say where 007 wakes", hint, "waking")
    return Cue.to(seat, "where is 007, or who or what is with him?", hint, "waking")


def _telling(game: Context, stage: Telling) -> Cue:
    state, seat = game.state, stage.narrator
    if stage.name == "split":
        winners = [name_of(result.seat) for result in stage.results if result.place == 1]
        won = f"{winners[0]} wins the hand." if len(winners) == 1 else "The hand is tied."
        hint = "Your share is yours to keep, and is the limit on what you tell."
        hint = f"Share out the pot as shown. {hint}" if state.real_chips else hint
        return Cue.to(seat, "you came last, so you tell first", f"{won} {hint}", "split")
    if stage.proposal:
        return _answering(game, stage)
    voice = "Only you say" if stage.narrator == BOND else f"Only {_BOND} says"
    hint = f"{_aim(state)} {voice} what 007 does."
    if (left := prices.left(game)) < prices.least(game):
        return Cue.to(seat, "finish your telling and pass it on", hint, "narration")
    question = "what led to that?" if state.phase == BLACKOUT else "what happens?"
    if state.phase == BLACKOUT and stage.spent:
        question = "what happened then?"  # a turn keeps its own order
    return Cue.to(seat, question, f"You have {left} to spend. {hint}", "narration")


def _answering(game: Context, stage: Telling) -> Cue:
    state, seat, opened = game.state, stage.narrator, stage.pending
    target, loose = whose(state.elements[opened.target]), answers.spared(state, opened)
    warning = loose and f"That leaves {loose} resting on something that falls."
    if stage.name == "verdict":
        hint = warning or "Does the new version explain everything that it ties back in?"
        return Cue(f"Does the table accept {name_of(seat)}’s “No, but”?", hint, "no-but", (), seat)
    hint = "Tell it, then press its price."
    if opened.link != "no":
        task = f"how do you {'build on' if opened.link == 'and' else 'complicate'} {target}?"
        return Cue.to(seat, task, hint, "narration")
    if answers.extra(game, opened) + prices.least(game) > prices.left(game):
        hint = "You cannot pay for all that falls. Choose a later card, and tie it back in."
    elif any(answers.open_to(game).values()):
        hint = f"Choose any later card to say whether it falls too. {warning or hint}"
    return Cue.to(seat, f"what happened instead of {target}?", hint, "no-but")
