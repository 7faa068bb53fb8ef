from coldopen.pieces.cards import DECK, UNSEEN

OPTIONS = [
    {},
    {"blind_memories": True},
    {"strict_fewest": True},
    {"real_cards": True},
    {"real_cards": True, "blind_memories": True},
    {"real_cards": True},
    {"blind_memories": True, "strict_fewest": True},
    {},
    {"blind_memories": True},
]


def _dealt_to(story):
    """The states just after each deal, since a latecomer makes later ones larger."""
    state, first = story.state, story.state_at(0)
    if len(first.seats) == len(state.seats):
        return [first.model_copy(update={"round": n + 1}) for n in range(state.round)]
    return [past for n in range(story.step + 1) if (past := story.state_at(n)).step == "images"]


def check_conserved(story):
    state = story.state
    dealt = [*state.cards, *state.memories.values(), *state.widow, *state.discards]
    deals = {past.round: len(past.witnesses) for past in _dealt_to(story)}
    assert len(dealt) == 1 + sum(deals.values())
    if story.rules.options.real_cards:
        spares = [card for cards in state.spares for card in cards if card not in state.widow]
        dealt = [card for card in dealt if card != UNSEEN] + spares
    assert len(dealt) == len(set(dealt))
    assert set(dealt) <= set(DECK)
    assert sum(state.chips) == 5
    assert min(state.chips) >= 0


def disguise(story, who, rng):
    state = story.state.model_copy(deep=True)
    if story.rules.options.real_cards:  # test_real_deck.py shows that it holds no secret
        return state
    stage, others = state.stage, iter(rng.sample(state.deck, len(state.deck)))
    if who != 0 and stage.name not in ("showdown", "fate", "closed"):
        state.hand[0].card = next(others)
    followed = getattr(stage, "player", None)
    if story.rules.options.blind_memories and not (stage.name == "widow" and who == followed):
        for seat in set(state.memories) - {who, followed}:
            state.memories[seat] = next(others)
    for place in range(getattr(stage, "turned", 0), len(state.widow)):
        state.widow[place] = next(others)
    rng.shuffle(state.discards)
    if state.discards:
        state.discards[0] = next(others)
    return state
