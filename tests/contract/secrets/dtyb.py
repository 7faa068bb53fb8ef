from coldopen.games.dtyb.careers import Career
from coldopen.games.dtyb.state import CONTROL, Asset, Entry

ENEMY = "Old Zebedee"
CARRY_OVERS = [Career(last_seen="rogue", name=ENEMY, rating=3).carried("enemy", {})]
OPTIONS = [
    {"starting_menace": 6},
    {"always_roll_exhaustion": True, "show_odds": False, "starting_menace": 2},
    {"opposition_cap": 6, "starting_menace": 9, "sacrifice_clears_exhaustion": True},
    {"most_helpers": 2, "helpers_share": True},
]


def check_conserved(story):
    state = story.state
    assert min(state.menace, state.bowl) >= 0
    for agent in state.agents.values():
        assert 0 <= agent.converted <= agent.rating <= 3
        assert 0 <= agent.exhaustion <= 6
    assert all(asset.value >= 1 for asset in state.assets)
    turned = state.henchman.asset if state.henchman else None
    assert list(state.assets_that_are("turned")) == ([] if turned is None else [turned])
    assert not {*state.waiting, *state.arriving} & {CONTROL, *state.agents}
    assert not set(state.waiting) & set(state.arriving)
    assert len(set(state.used)) == len(state.used)
    hired = any(entry.was and entry.key in state.used for entry in state.plan.entries)
    assert hired == any(asset.career == "enemy" for asset in state.assets)
    assert hired or ENEMY not in repr((story.view(None), story.journal(None).scenes(last=1)))
    for pool, change in state.roll.sixes.items() if state.roll else ():
        assert state.roll.faces[pool].count(6) + change >= 0


def disguise(story, who, rng):
    """Control gets another plan, written with other texts of the story."""
    state = story.state.model_copy(deep=True)
    if who == CONTROL:
        return state
    plan, texts = state.plan, state.cast.seats
    plan.title, plan.about, plan.briefing, plan.notes = rng.choices([None, *texts], k=4)
    # Raising Opposition is meant to show whether an event hangs on the next level.
    next_rise = state.opposition + 1 - state.opening
    plan.entries = [e for e in state.unused("event") if e.rise <= next_rise]
    for key in range(-rng.randrange(9), 0):
        kind = rng.choice(["objective", "event", "henchman"])
        plan.entries.append(Entry(key=key, kind=kind, text=0, rise=next_rise + rng.randint(1, 3)))
    if state.objective and state.objective.entry:
        plan.entries.append(Entry(key=state.objective.entry, kind="objective", text=0))
    for entry in plan.entries:
        entry.text = rng.choice(texts)
        if entry.kind == "henchman":
            entry.was = rng.choice([None, Asset(entry.text, value=rng.randint(1, 5))])
        entry.notes, entry.twist = rng.choices([None, *texts], k=2)
    return state
