"""How many controls are in sight at each kind of step of each game, in a window of 1920 by 1080."""

from coldopen.storage.folders import stories_folder
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import start_app
from tests.ui.controls import MOST, at_each_step

_SHORT = {"holiday_rounds": 4, "blackout_rounds": 2}
_STORIES = (
    ("Agent Down", "agent-down", {}),
    ("Agent Down, real cards", "agent-down", {"real_cards": True}),
    ("The Hangover", "hangover", {}),
    ("The Hangover, real cards", "hangover", {**_SHORT, "real_cards": True}),
    ("The Hangover, real chips", "hangover", {**_SHORT, "real_chips": True}),
    ("Don’t Turn Your Back", "dtyb", {}),
)


def run(*games):
    """`controls:dtyb` counts one game alone, and names the controls wherever there are too many."""
    app = start_app()
    app.settings.set(reduced_motion=True)
    for title, game, options in _STORIES:
        if game in games or not games:
            story = new_story(stories_folder(), game, **options)
            for step, names in at_each_step(app, story).items():
                which = f" ({'; '.join(names)})" if games and len(names) > MOST else ""
                yield Result(
                    f"{title}: {step}{which}", len(names), MOST, "the limit", "controls", 1
                )
    app.quit()
