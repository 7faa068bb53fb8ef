"""Words that are typed beside a passage, or on Control's desk, reach the case file too."""

import pytest

from coldopen.service import StoryService
from tests.export.readers import read_back
from tests.service.stories import add_to_plan
from tests.story.test_refills import exported, play_until, told


@pytest.mark.parametrize("claim", [False, True])
@pytest.mark.parametrize("words", ["", "A porter with a limp"])
def test_a_characters_name_is_in_the_story(new_story, words, claim):
    story = new_story("hangover", 3)
    seat = play_until(story, "buy:character")
    story.play(seat, "buy:character", {"words": words, "name": "Zebedee", "claim": claim})
    assert read_back(story, ".md", story_only=True).count("Zebedee") == 2  # who's who too
    if words:
        story.strike(told(story)[-1].text_id)
        assert read_back(story, ".md", story_only=True).count("Zebedee") == 2


def test_secrets_include_the_rest_of_the_plan_as_it_stands(new_story):
    story = new_story("dtyb", 2)
    play_until(story, "orders")
    story.play(0, "orders")
    add_to_plan(StoryService(story), "LATER", notes="NOTES", twist="TWIST")
    sealed = exported(story, secrets=True)["secrets"]
    lines = {secret["title"]: [] for secret in sealed}
    for secret in sealed:
        lines[secret["title"]] += (item["text"] for item in secret["items"])
    assert lines["Objective (not played)"][:3] == ["LATER", "NOTES", "Twist: TWIST"]
    mission = story.rules.pack
    assert lines["Objective"][0] == mission.objectives[0].goal
    written = [words for o in mission.objectives for words in (o.goal, o.notes, o.twist)]
    written += [*(event.text for event in mission.events), *(h.role for h in mission.henchmen)]
    everything = "\n".join(line for each in lines.values() for line in each)
    assert [words for words in (*written, mission.notes) if words not in everything] == []
    assert mission.briefing not in everything, "the table has heard it"
    assert "NOTES" not in str(exported(story))
