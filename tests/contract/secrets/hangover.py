from collections import Counter

from coldopen.games.hangover.state import Contest, Hand, Telling
from coldopen.pieces.cards import DECK, UNSEEN

SHORT = {"holiday_rounds": 2, "blackout_rounds": 2}
# One for each count of players from 2 to 10. The long stories go to the small tables.
OPTIONS = [
    {},
    {"holiday_rounds": 2, "blackout_rounds": 3, "aftermath_meter": "away from 007"},
    {**SHORT, "flood_limit": "per turn", "small_blind": 3, "real_cards": True},
    {**SHORT, "decks": 2, "min_budget": 0, "stack": 16, "pot_prices": True},
    {**SHORT, "stack": 5, "real_cards": True, "real_chips": True, "pot_prices": True},
    {**SHORT, "small_blind": 1, "stack": 12, "quick_hand": True},
    {**SHORT, "min_budget": 0, "stack": 8},
    {**SHORT, "decks": 2, "min_budget": 0, "stack": 4, "real_cards": True, "quick_hand": True},
    {**SHORT, "min_budget": 0, "stack": 24},
]


def check_conserved(story):
    check_state(story.state, story.rules.options)


def check_state(state, options):
    stage, deck = state.stage, Counter(DECK * options.decks)
    chips = list(state.stacks)
    if isinstance(stage, Hand):
        chips += [stage.pot, *(hole.bet for hole in stage.holes.values())]
        held = [card for hole in stage.holes.values() for card in hole.cards]
        cards = Counter(held + stage.deck + stage.board + stage.burnt + stage.discards)
        entered = stage.name == "ranking" and cards - Counter({UNSEEN: 99}) <= deck
        assert (entered or set(cards) == {UNSEEN}) if state.real_cards else cards == deck
    elif isinstance(stage, Telling):
        chips += [result.share for result in stage.results[stage.told :]]
        held = [card for result in stage.results for card in result.cards]
        assert Counter(held + stage.board) <= deck
    elif isinstance(stage, Contest):
        assert Counter(card for hand in stage.hands.values() for card in hand) <= deck
    assert min(chips) >= 0
    assert sum(state.stacks if state.real_chips else chips) == state.bank


def disguise(story, who, rng):
    if not isinstance(story.state.stage, Hand):
        return story.state
    hand = story.state.stage.model_copy(deep=True)
    piles = [hand.deck, hand.burnt, hand.discards]
    piles += [hole.cards for seat, hole in hand.holes.items() if seat != who]
    unseen = [card for pile in piles for card in pile]
    rng.shuffle(unseen)
    for pile in piles:
        pile[:] = [unseen.pop() for _ in pile]
    return story.state.model_copy(update={"stage": hand})
