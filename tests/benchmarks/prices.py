"""Whether The Hangover's prices mean something, when they follow the pot and when they do not."""

from statistics import median

from tests.benchmarks.measure import Result
from tests.games.hangover.simulation import purses

STORIES = 10


def _amiss(hands):
    return sum(not (4 <= events <= 8 and all(rest)) for events, *rest in hands)


def _events(hands):
    events = [hand.winners_events for hand in hands]
    return f"{min(events)} to {max(events)}, median {median(events):g}"


def run():
    for quick in (False, True):
        for players in range(3, 9):
            ours, fixed = zip(*purses(players, STORIES, quick_hand=quick), strict=True)
            what = f"{len(ours)} {'quick ' * quick}hands for {players}: events {_events(ours)}"
            baseline = f"fixed prices: {_events(fixed)}"
            yield Result(what, _amiss(ours), _amiss(fixed), baseline, "amiss", 0)
