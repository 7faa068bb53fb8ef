import pytest

from tests.games.dtyb.mission import Mission


@pytest.fixture
def briefed(new_story):
    """Start a mission with an agent of each given rating, as far as the briefing."""

    def start(*ratings, pack=None, carry_overs=(), seed=1, **options):
        ratings = ratings or (3,)
        story = new_story(
            "dtyb", len(ratings) + 1, seed, options=options, pack=pack, carry_overs=carry_overs
        )
        for seat, rating in enumerate(ratings, 1):
            story.play(seat, "enlist", {"experience": rating, "name": f"Agent {seat}"})
        return Mission(story)

    return start


@pytest.fixture
def begun(briefed):
    """The same, in its first scene."""

    def start(*ratings, **more):
        mission = briefed(*ratings, **more)
        mission.play(0, "orders")
        return mission

    return start
