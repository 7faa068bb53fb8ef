"""What every game promises, checked at each step of seeded random playouts."""

from collections import Counter
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move, random_values, sensible_move
from coldopen.engine.inputs import MoveRequest
from coldopen.games import GAMES
from coldopen.journal.reader import HIDDEN
from coldopen.rule_help import topics
from coldopen.service.recap import recap_of
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import may_know
from tests.contract.games import EVERY_GAME, LONG_GAMES, disguised, knowledge, tables, viewers

pytestmark = pytest.mark.usefixtures("fourth_game")
LONGEST_STORY = 4000


def some_tables(share, of=4):
    """The tests of a long game share its tables out between them. --thorough gives each all."""
    chosen = []
    for number, table in enumerate(tables()):
        kept = table[0] not in LONG_GAMES or number % of == share
        chosen.append(pytest.param(*table, marks=[] if kept else pytest.mark.thorough))
    return pytest.mark.parametrize(("game", "players", "options"), chosen, ids=str)


@pytest.fixture
def playouts(new_story, game, players, options, thorough):
    """Yields a story before each of its moves, and once more at its end."""

    def steps(salt):
        for seed in range(3 if thorough else 1):
            rng = Random(f"{salt} {seed} {players} {options}")
            kept = getattr(knowledge(game), "CARRY_OVERS", ())
            story = new_story(
                game, players, rng.randrange(10**9), options=options, carry_overs=kept
            )
            while not story.finished:
                yield story, rng
                if not story.finished:
                    move = random_move(story, rng)
                    story.play(move.seat, move.offer_id, move.values)
                assert story.step < LONGEST_STORY
            yield story, rng

    return steps


def everything(story):
    return story.state.model_dump_json(), story.step, story.file.value("SELECT revision FROM story")


def open_offers(story, kinds=("advance", "aside", "override")):
    return [
        (who, offer)
        for who in viewers(story)
        for offer in story.offers(who)
        if offer.kind in kinds and not offer.blocked
    ]


@some_tables(1)
def test_the_game_ends_and_until_then_someone_can_advance_it(playouts, game):
    help_topics = {topic.id for topic in topics(game)} or {""}
    for story, rng in playouts("ends"):
        knowledge(game).check_conserved(story)
        assert bool(open_offers(story, ["advance"])) != story.finished
        view = story.view(None)
        assert view.cue
        assert view.stage == story.reader(None).phrase(story.rules.stage(story.state))
        assert view.topic in help_topics
        assert not view.secrets
        for who in viewers(story):
            offers = story.offers(who)
            assert len({offer.id for offer in offers}) == len(offers)
            assert all(offer.group for offer in offers if offer.secret)
        if forced := story.forced_move():
            assert not story.preview(forced.seat, forced.offer_id).refusal
        seat = rng.choice(story.state.seats)
        assert view.seats[seat].has_secret == bool(story.view(seat).secrets)


@some_tables(0)
def test_a_move_is_accepted_exactly_when_its_preview_says_so(playouts, game):
    """Overrides are tried too, so this also shows that none leaves the game stuck."""
    for story, rng in playouts("previews"):
        offers = [pair for pair in open_offers(story) if pair[1].id != "end_story"]
        if not offers or rng.random() < 0.6:
            continue
        who, offer = rng.choice(offers)
        values, before = random_values(offer, rng), everything(story)
        if story.preview(who, offer.id, values).refusal:
            with pytest.raises(IllegalMove):
                story.play(who, offer.id, values)
            assert everything(story) == before
        else:
            story.play(who, offer.id, values)
            knowledge(game).check_conserved(story)


@some_tables(3)
def test_a_refused_move_changes_nothing(playouts):
    for story, rng in playouts("refusals"):
        before, who = everything(story), rng.choice(viewers(story))
        bad = [MoveRequest(who, "no such move"), MoveRequest(len(story.players), "deal")]
        for offer in story.offers(who):
            if offer.blocked:
                bad.append(MoveRequest(who, offer.id, random_values(offer, rng)))
            bad.append(MoveRequest(who, offer.id, {"no such input": 1}))
            bad += [
                MoveRequest(who, offer.id, {wanted.name: {"a": 1.5}}) for wanted in offer.inputs
            ]
        for move in rng.sample(bad, min(4, len(bad))):
            with pytest.raises(IllegalMove):
                story.play(move.seat, move.offer_id, move.values)
        assert everything(story) == before


@some_tables(2)
def test_reopening_and_undo_then_redo_give_equal_state(playouts):
    for story, rng in playouts("undo"):
        state = story.state
        if not story.undo_blocked:
            story.undo()
            assert story.state.disclosed == state.disclosed  # nobody can unread a secret
            story.redo()
            assert story.state == state
        if story.finished or rng.random() < 0.03:
            with Record.read(story.path) as reopened:
                assert reopened.state == state
                assert reopened.view(None) == story.view(None)
                assert reopened.journal(None).scenes() == story.journal(None).scenes()


def what_is_seen(story, who):
    # One laptop shows every seat's offers, all but the inside of the secret ones.
    offers = [
        offer if seat == who or not offer.hidden else (offer.group, offer.primary)
        for seat in (viewers(story) if who is None else [who])
        for offer in story.offers(seat)
    ]
    recap = recap_of(story) if who is None and story.step % 5 == 0 else None
    known = story.whos_who()
    return story.view(who), recap, list(dict.fromkeys(offers)), known.all, known.now


def events_seen(story, move, who):
    """What a move would show `who`, or None if it is meant to reveal something to them."""
    game = story.rules.context(story.state.model_copy(deep=True), story._seed(), lambda *_: -1)
    _, offer = story._find(move.seat, move.offer_id)
    story.rules.play(game, story._move(move.seat, offer, move.values, lambda *_: -1))
    seen = [event for event in game.events if may_know(who, event.audience)]
    told = any(event.reveals or event.audience != "everyone" for event in seen)
    return None if told or game.seed.used or game.state.disclosed != story.state.disclosed else seen


@some_tables(0, of=3)
def test_changing_what_a_viewer_cannot_see_changes_nothing_for_them(playouts, options, thorough):
    differed, met = 0, Counter()
    for story, rng in playouts("secrets"):
        met[kind := story.view(None).topic] += 1
        if met[kind] > 20 and met[kind] % 4 and not thorough:  # as in a long night of betting
            continue
        move = None if story.finished else random_move(story, rng)
        for who in (None, rng.choice(story.state.seats)):
            real, seen = story.state, what_is_seen(story, who)
            events = move and events_seen(story, move, who)
            assert HIDDEN not in repr((seen, story.journal(who).scenes(last=1)))
            with disguised(story, who, rng):
                differed += story.state != real
                assert what_is_seen(story, who) == seen
                if events and not story.preview(move.seat, move.offer_id, move.values).refusal:
                    assert events_seen(story, move, who) == events
    assert differed or options.get("real_cards")  # whose secrets stay on the table


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_repeated_step_gives_the_same_cards_and_dice(new_story, game):
    """Each step is rewound and made again: after a restart, and once more with a fresh deal."""
    story, rng, changed = new_story(game, GAMES[game].usual_players), Random(5), False

    def made(story, move):
        story.play(move.seat, move.offer_id, move.values)
        return [story.view(who) for who in viewers(story)]

    while story.step < 25 and not story.finished:
        move, before = sensible_move(story, viewers(story)[::-1], rng), story.step
        views = made(story, move)
        if story.undo_blocked:
            story.rewind(before)
            story.close()
            story = Story.open(story.path)
            assert made(story, move) == views
            story.rewind(before, fresh=True)
            changed |= made(story, move) != views
    story.close()
    assert changed
