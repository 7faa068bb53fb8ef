"""Two missions of one campaign, whose every secret is marked."""

from coldopen.service import StoryService
from coldopen.storage.folders import new_story_path
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.games.dtyb.mission import Mission
from tests.service.stories import add_to_plan

MARK = "HUSH"
PLAYERS = ("Tom", "Mara", "Ivo")
DOSSIER = {"name": "Vesna", "cover": "Auctioneer", "line": "Leave someone behind"}
_PACK = """
game = "dtyb"
title = "{title}"
threat = "The key is for sale."
notes = "HUSHnotes"
[[objectives]]
goal = "Find the broker"
notes = "HUSHfirst"
twist = "HUSHtwist"
[[objectives]]
goal = "HUSHgoal"
[[events]]
rise = 9
text = "HUSHevent"
[[henchmen]]
name = "HUSHhenchman"
role = "HUSHrole"
"""
SECRETS = [f"{MARK}{word}" for word in "notes first twist goal event henchman role aside".split()]  # noqa: SIM905


def begin(title, after=None, players=PLAYERS):
    """A mission in the library, at its first scene, with the agents that `after` left."""
    path = new_story_path(title)
    pack = path.with_suffix(".toml")
    pack.write_text(_PACK.format(title=title), encoding="utf-8")
    agents = [kept for kept in after.carry_overs() if kept.player] if after else []
    kept = [agent.model_copy(update={"seat": players.index(agent.player)}) for agent in agents]
    setup = Setup("dtyb", players, title=title, pack=pack, carry_overs=kept)
    mission = Mission(Story.create(path, setup))
    for seat in list(mission.state.waiting):
        mission.play(seat, "enlist", DOSSIER if seat == 1 else {"name": "Jonah"})
    mission.play(0, "orders")
    add_to_plan(StoryService(mission.story), f"{MARK}aside")
    return mission


def finish(mission):
    mission.story.narrate(1, f"Told in {mission.story.path.stem}")
    mission.throw("support", support=1)
    mission.close("averted")
    mission.play(0, "file")
    return mission.story


def campaign():
    """The paths of the two stories."""
    with finish(begin("Deep Water")) as first, finish(begin("Thin Ice", first)) as second:
        return first.path, second.path
