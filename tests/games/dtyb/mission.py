"""A mission that a test can steer, by typing in the dice that it wants."""

from coldopen.games import GAMES
from coldopen.games.dtyb.conflict import Pool
from coldopen.journal.scenes import Line
from coldopen.story.campaigns import Reading
from coldopen.story.setup import Setup
from coldopen.story.story import Story


class Mission:
    def __init__(self, story):
        self.story = story
        self.play = story.play

    @property
    def state(self):
        return self.story.state

    @property
    def agent(self):
        return self.state.agents[1]

    def ids(self, who):
        return [offer.id for offer in self.story.offers(who) if not offer.blocked]

    def offer(self, who, name):
        return next(offer for offer in self.story.offers(who) if offer.id == name)

    def inputs(self, who, name):
        return {wanted.name: wanted for wanted in self.offer(who, name).inputs}

    def lines(self, who=None):
        items = [item for scene in self.story.journal(who).scenes() for item in scene.items]
        return [item.text for item in items if isinstance(item, Line)]

    def desk(self):
        return "\n".join(line for panel in self.story.view(0).secrets for line in panel.lines)

    def tracks(self, seat=1, **values):
        self.play(None, f"correct_agent:{seat}", values)

    def bowls(self, **values):
        self.play(None, "correct_bowls", values)

    def recruit(self, name="Luka", value=1):
        self.bowls(bowl=self.state.bowl + value)
        self.play(1, "recruit", {"name": name})
        index = str(len(self.state.assets) - 1)
        for _ in range(value - 1):
            self.play(1, "promote", {"asset": index})
        return index

    def gather(self, lead=1, helpers=(), **stake):
        self.play(0, "call", {"lead": str(lead)} if len(self.state.in_field) > 1 else {})
        for seat in helpers:
            self.play(int(seat), "help", {"how": "I drive."})
        self.play(lead, "gather", stake)
        return {name: box.count for name, box in self.inputs(lead, "real").items()}

    def throw(self, dominant, lead=1, **stake):
        """Roll 4s, but for one 6 in the pool that is to dominate."""
        faces = {name: [4] * dice for name, dice in self.gather(lead, **stake).items()}
        faces[Pool(dominant)][0] = 6
        self.play(lead, "real", faces)

    def close(self, outcome="achieved"):
        self.play(0, "close", {"outcome": outcome})


def campaign_in(folder, missions, players=("Tom", "Mara", "Ivo"), objectives=5):
    """Their paths. The same agents win each, and it leaves a friend, an enemy and its places."""
    game, paths, kept = GAMES["dtyb"], [], []
    folder.mkdir(exist_ok=True)
    for number in range(missions):
        pack = game.packs[number % 3]
        title = pack.stem.replace("-", " ").title() + f" {number // 3 + 1}" * (number > 2)
        setup = Setup("dtyb", players, {"starting_menace": 1}, 700 + number, title, pack, kept)
        with Story.create(folder / f"{title}.coldopen", setup) as story:
            mission = Mission(story)
            for seat, name in zip(
                list(story.state.waiting), ("Vesna Kral", "Jonah Pike"), strict=False
            ):
                mission.play(seat, "enlist", {"name": name, "cover": "A piano tuner"})
            mission.play(0, "orders")
            mission.play(0, "hire")
            mission.play(1, "recruit", {"name": f"Friend {number + 1}", "role": "a forger"})
            for _ in range(objectives - 1):
                mission.close("twist")
                mission.play(0, "orders")
            story.narrate(1, f"The last word of {title}.")
            mission.close("averted")
            mission.play(0, "file")
        paths.append(story.path)
        past = Reading(game, paths).finish()
        left = past.carry_overs(
            c for c in past.careers.values() if c.kind in ("character", "background")
        )
        kept = [
            c.model_copy(update={"seat": players.index(c.player)}) if c.player else c for c in left
        ]
    return paths
