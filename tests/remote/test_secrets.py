"""Every game, played to its end by phones' messages, with every message looked through."""

import json
from itertools import count
from random import Random

import pytest

from coldopen.bots import random_move
from coldopen.games import GAMES
from coldopen.journal.reader import HIDDEN
from coldopen.remote.screens import open_to_phones
from tests.contract.games import disguised, tables


@pytest.fixture(params=GAMES)
def evenings(rig, request, thorough):
    game = GAMES[request.param]
    if not thorough:
        return [(rig(game.id, game.players[1], short=True), Random(1))]
    return [
        (rig(game.id, players, options=options, seed=seed), Random(seed))
        for seed, (name, players, options) in enumerate(tables())
        if name == game.id
    ]


def phone_move(story, rng):
    while True:
        move = random_move(story, rng)
        offer = next(o for o in story.offers(move.seat) if o.id == move.offer_id)
        if open_to_phones(move.seat, offer):
            return move


def play(phones, move, values):
    phone = phones[move.seat or 0]
    phone.form(move.offer_id, **values)
    assert not phone.says(phone.moves(move.offer_id, values))


def cards_in(panels):
    return {card for panel in panels for card in panel.cards if card}


def latest_lines(story, who):
    return {item.text for scene in story.journal(who).scenes(last=1) for item in scene.items}


def test_changing_the_secrets_of_others_changes_no_message_to_a_seat(evenings):
    differed = 0
    for table, rng in evenings:
        story, phones = table.story, table.seat_everyone()
        while not story.finished:
            seat, real = rng.choice(story.state.seats), story.state
            with disguised(story, seat, rng):
                differed += story.state != real
                again = table.phone(phones[seat].token)
                again.hang_up()
            for kind in ("seated", "box", "screen", "journal", "status", "board", "unsent"):
                assert again.latest[kind] == phones[seat].latest[kind]
            move = phone_move(story, rng)
            play(phones, move, move.values)
    assert differed


def test_no_message_names_a_card_or_quotes_words_that_another_seat_holds(evenings):
    looked_for, numbers = 0, count()
    for table, rng in evenings:
        story, phones, marked = table.story, table.seat_everyone(), {}
        while not story.finished:
            move = phone_move(story, rng)
            for phone in phones:
                phone.raw.clear()
            for seat, phone in enumerate(phones):
                for place, box in phone.latest["board"]["drafts"].items():
                    if place == "top/top/notes":
                        marked[words := f"marked-{next(numbers)}-"] = (seat,)
                        write = {"kind": "write", "section": "top", "card": "top", "cell": "notes"}
                        writing = phone.seated("board", edit=write, receipt=words)
                        assert not phone.says([phone.typing(words, box), writing])
            play(phones, move, move.values)

            held = [cards_in(story.view(seat).secrets) for seat in story.state.seats]
            public = cards_in(story.view(None).panels)
            read, aloud = (
                [latest_lines(story, s) for s in story.state.seats],
                latest_lines(story, None),
            )
            shown = " ".join(map(story.texts.body, story.state.disclosed))
            for seat, phone in enumerate(phones):
                cards = set().union(*held) - held[seat] - public
                words = [w for w, who in marked.items() if seat not in who and w not in shown]
                lines = set().union(*read) - read[seat] - aloud
                secrets = [*map(json.dumps, cards), *words, *lines]
                looked_for += len(secrets)
                sent = "".join(phone.raw)
                assert not [secret for secret in (*secrets, HIDDEN) if secret in sent]
    assert looked_for
