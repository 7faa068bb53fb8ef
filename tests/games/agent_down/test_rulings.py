"""One test for each of Agent Down's rulings."""

from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.demo import play_out
from coldopen.games.agent_down import themes
from coldopen.journal.scenes import passages, story_order
from coldopen.pieces.cards import DECK, Card, parse_cards

BLIND = {"blind_memories": True}


@pytest.fixture
def dealt(new_story):
    def start(players=4, **options):
        story = new_story("agent-down", players, options=options)
        story.play(0, "fall")
        story.play(1, "deal")
        return story

    return start


def ids(story, seat):
    return [offer.id for offer in story.offers(seat)]


def remember(story, player, outcome="keep", choice=0):
    if "deal" in ids(story, 1):
        story.play(1, "deal")
    for move in (f"follow:{player}", outcome, "take"):
        story.play(0, move)
    for offer in story.offers(player):
        if offer.id == "widow":
            story.play(player, "widow", {"card": offer.inputs[0].choices[choice].name})


def five_rounds(story, paid):
    for player in paid:
        remember(story, player, "pay")
    for _ in range(5 - len(paid)):
        remember(story, 2)
    if story.view(None).step == "tie":
        story.play(1, ids(story, 1)[0])


def show_down(story, agent, widow):
    """Play the showdown with these hands in place of the dealt ones."""
    story.play(0, "discard")
    state = story.state
    for taken, card in zip(state.hand, parse_cards(agent), strict=True):
        taken.card = card
    state.widow = parse_cards(widow)
    story.steps.write_state(story.step, state)
    story.play(state.stage.holder, "turn_all")
    return story.journal(None).scenes()[-1].items[0].text


def public_words(story):
    return repr((story.view(None), story.journal(None).scenes()))


def mentions(words, card):
    return any(form in words for form in (f"'{card}'", card.label, card.name))


def test_memory_cards_are_face_up(dealt):
    story = dealt()
    assert {m.seat: m.card for m in story.view(None).memories} == story.state.memories


def test_a_blind_memory_with_its_idea_and_tag_is_for_its_holder_alone(dealt):
    story = dealt(**BLIND)
    story.narrate(2, "An image")
    card = story.state.memories[2]
    assert not mentions(public_words(story), card)
    assert story.view(None).seats[2].ideas == ()
    assert story.view(2).seats[2].ideas == themes.PROMPTS.ideas(themes.moment(card))
    assert passages(story.journal(2).scenes())[0].card == card
    assert passages(story.journal(3).scenes())[0].card is None


def test_a_followed_blind_memory_is_shown_and_its_player_then_sees_the_rest(dealt):
    story = dealt(**BLIND)
    story.play(0, "follow:2")
    assert [m.seat for m in story.view(None).memories if m.card] == [2]
    assert story.undo_blocked
    story.play(0, "keep")
    story.play(0, "take")
    assert [m.card for m in story.view(2).memories] == list(story.state.memories.values())
    assert not any(m.card for m in story.view(None).memories)


def test_the_first_card_is_secret_until_the_showdown_and_taken_cards_are_public(dealt):
    story = dealt()
    five_rounds(story, [2])
    secret, *taken = story.state.cards
    assert [held.card for held in story.view(None).hand] == [None, *taken]
    assert not mentions(public_words(story), secret)
    assert story.view(0).secrets[0].cards == (secret,)
    story.play(0, "discard", {"card": taken[0]})
    assert story.view(None).hand[0].card == secret


def test_nobody_can_tell_which_card_went_in_the_widow(dealt):
    stories = dealt(), dealt()
    for choice, story in enumerate(stories):
        remember(story, 2, choice=choice)
        story.play(1, "deal")
    assert stories[0].state.widow != stories[1].state.widow
    for who in (None, 0, 1, 2, 3):
        first, second = ((s.view(who), s.journal(who).scenes(), s.step_label(6)) for s in stories)
        assert first == second


def test_with_three_players_the_left_over_card_goes_in_unasked(dealt):
    story = dealt(3)
    left_over = story.state.memories[1]
    remember(story, 2)
    assert story.state.widow == [left_over]
    assert "left over" in story.view(None).hint


def test_images_are_suggested_from_the_dealers_left_and_any_may_be_followed(dealt):
    story = dealt(5)
    assert story.view(None).speaker == 2
    assert ids(story, 0) == ["follow:2", "follow:3", "follow:4", "follow:1"]


def test_witnesses_start_with_no_chips_and_one_may_be_followed_every_round(dealt):
    story = dealt()
    assert story.view(None).chips == (5, 0, 0, 0)
    five_rounds(story, [3] * 5)
    assert (story.view(None).chips, story.view(None).holder) == ((0, 0, 0, 5), 3)


@pytest.mark.parametrize(("paid", "tied"), [([1, 3], [3, 1]), ([], [2, 3, 1])])
def test_the_dealer_settles_a_tie_for_most_chips_and_may_be_in_it(dealt, paid, tied):
    story = dealt()
    for number in range(5):
        remember(story, *((paid[number], "pay") if number < len(paid) else (2, "keep")))
    assert ids(story, 1) == [f"appoint:{seat}" for seat in tied]
    story.play(1, "appoint:1")
    assert story.view(None).holder == 1


PAIR, HIGH = "8s 8d 3c 4h 7s", "As Kd 3d 4c 9s"


@pytest.mark.parametrize(
    ("paid", "agent", "widow", "ending"),
    [
        ([1, 1, 2, 2, 3], PAIR, HIGH, "lives, and the mission succeeds"),
        ([1], PAIR, HIGH, "lives, but the mission fails"),
        ([1, 1, 2, 2, 3], HIGH, PAIR, "dies, and relives every mistake"),
        ([1], HIGH, PAIR, "dies, and may make amends"),
    ],
)
def test_the_four_fates(dealt, paid, agent, widow, ending):
    story = dealt()
    five_rounds(story, paid)
    assert ending in show_down(story, agent, widow)


@pytest.mark.parametrize(("strict", "ending"), [(False, "succeeds"), (True, "fails")])
def test_a_tie_for_fewest_chips_counts_unless_strict(dealt, strict, ending):
    story = dealt(strict_fewest=strict)
    five_rounds(story, [1, 1, 2, 3])
    assert ending in show_down(story, PAIR, HIGH)


def test_equal_hands_kill_the_agent_whatever_the_suits(dealt):
    story = dealt()
    five_rounds(story, [1])
    assert "dies" in show_down(story, "As Ks 9s 5s 3h", "Ac Kc 9c 5c 3d")
    assert "a tie goes to the Widow" in story.view(None).hint


def test_kickers_count(dealt):
    story = dealt()
    five_rounds(story, [1])
    assert "lives" in show_down(story, "8s 8d Kc 4h 3s", "8c 8h Kd 4c 2d")


def test_the_best_five_are_suggested_but_any_card_may_go(dealt):
    story = dealt()
    five_rounds(story, [1])
    for taken, card in zip(story.state.hand, parse_cards("2h 9h As Jh 4h 7h"), strict=True):
        taken.card = card
    story._offered = {}
    (pick,) = story.offers(0)[0].inputs
    assert (pick.default, len(pick.choices)) == ("As", 6)


def test_an_agent_whose_chips_were_corrected_away_cannot_pay(dealt):
    story = dealt()
    for _ in range(5):
        story.play(None, "move_chip", {"giver": "0", "taker": "1"})
    story.play(0, "follow:2")
    with pytest.raises(IllegalMove, match="no chip left"):
        story.play(0, "pay")


@pytest.mark.parametrize(
    ("card", "meaning"),
    [
        ("Ac", "Violence in training"),
        ("5h", "Romance in training"),
        ("6s", "Deceit on a mission abroad"),
        ("Td", "Luxury on a mission abroad"),
        ("Jc", "Violence on the last mission"),
        ("Kh", "Romance on the last mission"),
    ],
)
def test_a_card_gives_a_theme_and_a_period(card, meaning):
    assert themes.meaning(Card(card)) == meaning


def test_every_card_has_ideas():
    assert all(len(themes.PROMPTS.ideas(themes.moment(card))) >= 3 for card in DECK)


def test_story_order_runs_the_memories_from_training_to_the_last_mission(new_story):
    story = new_story("agent-down", seed=3)
    play_out(story, Random(3))
    scenes = story_order(story.journal(None).scenes())
    periods = [
        next(n for n, word in enumerate(["training", "abroad", "last"]) if word in scene.subtitle)
        for scene in scenes[2:7]
    ]
    assert periods == sorted(periods)
    assert len(set(periods)) > 1
    assert (scenes[0].heading, scenes[-1].heading) == ("The death", "The Agent’s fate")
