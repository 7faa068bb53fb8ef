"""What a hand of The Hangover and a memory of Agent Down ask of five players at one laptop."""

from math import ceil

from coldopen.storage.folders import stories_folder
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import start_app
from tests.ui.presses import OPTIONS, PLAYERS, Table

_BEFORE = "dealt, with a press for each player"


def run():
    app = start_app()
    app.settings.set(reduced_motion=True)

    def table(**mode):
        return Table(app, new_story(stories_folder(), "hangover", PLAYERS, **OPTIONS, **mode))

    before = table().called_and_checked_down(one_by_one=True)
    hands = (
        ("A dealt hand, called and checked down", table().called_and_checked_down(), 12, 1),
        ("The same with real cards", table(real_cards=True).called_and_checked_down(), 12, 0),
        ("A hand with real chips", table(real_chips=True).with_real_chips(), 9, 0),
        ("The same with a tie", table(real_chips=True).with_real_chips(tied=(1, 3)), 9, 0),
    )
    for what, tally, most, peeking in hands:
        ratio = ceil(100 * most / before.presses) / 100
        yield Result(
            f"{what} (at most {most})", tally.presses, before.presses, _BEFORE, "presses", ratio
        )
        looks = (each.peeks + each.hand_overs for each in (tally, before))
        yield Result(what, *looks, "dealt", "peeks or hand-overs", peeking)
    flood = table().flood()
    yield Result(
        "Buying three Floods, and keeping any two", flood.presses, 3, "the limit", "presses", 1
    )
    yield Result("The same", flood.hand_overs, 1, "the limit", "hand-over", 1)
    memories = (
        ("A memory of Agent Down", {}, 4, 0),
        ("The same with a real deck", {"real_cards": True}, 4, 0),
        ("The same, dealt blind", {"blind_memories": True}, 7, 1),
    )
    for what, options, most, hand_overs in memories:
        tally = Table(app, new_story(stories_folder(), "agent-down", PLAYERS, **options)).memory()
        yield Result(what, tally.presses, most, "the limit", "presses", 1)
        yield Result(what, tally.hand_overs, 1, "dealt blind", "hand-overs", hand_overs)
    app.quit()
