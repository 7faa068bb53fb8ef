from coldopen.pieces.cards import DECK

OPTIONS = [{}]


def check_conserved(story):
    assert len(set(story.state.cards)) == len(story.state.seats)


def disguise(story, who, rng):
    state = story.state
    others = iter(rng.sample([card for card in DECK if card not in state.cards], len(state.cards)))
    cards = [card if seat == who else next(others) for seat, card in enumerate(state.cards)]
    return state.model_copy(update={"cards": cards}) if state.winner is None else state
