"""The Hangover on a phone."""

from playwright.sync_api import expect

from tests.remote.rig import Rig
from tests.service.stories import hangover_at, play_until


def test_a_phone_types_the_pot_and_taps_the_names(evening, new_story):
    story = new_story("hangover", 5, options={"holiday_rounds": 2, "real_chips": True})
    play_until(story, "pot")
    evening.carry_on(story)
    story, before = evening.app.story, evening.app.story.step
    moves = (
        ("pot", {"chips": 137}),
        ("rank:3", {}),
        ("tie", {"seats": ["0", "4"]}),
        ("rank:1", {}),
    )

    def script():
        phone = evening.seated(2)
        for made, (offer_id, values) in enumerate(moves, before + 1):
            phone.make(evening.offer(None, offer_id), values)
            evening.wait_for(lambda made=made: story.step == made)

    evening.run(script)
    players = story.view(None).players
    assert [(p.place, p.share) for p in players] == [(2, 25), (4, 9), (5, 4), (1, 73), (2, 26)]


def test_one_tap_claims_a_character_whose_scene_comes_first(evening, new_story):
    story, seat = hangover_at(new_story, "buy:character")
    story.play(seat, "buy:character", {"words": "A monk comes in.", "name": "Anselm"})
    claimed = f"Anselm ({story.players[seat]}’s)"
    evening.carry_on(story)

    def script():
        phone = evening.seated(seat)
        phone.tap("Claim Anselm")
        expect(phone["#panels"]).to_contain_text(claimed)
        expect(phone["#panels .panel"].first).to_contain_text("A monk comes in.")

    evening.run(script)


def test_a_phone_keeps_its_floods_in_one_form(new_story, tmp_path):
    story, seat = hangover_at(new_story, "flood:1")
    story.play(seat, "flood:1")
    phone = Rig(story, tmp_path / "settings").seat(seat)
    assert [move["offer"]["id"] for move in phone.screen["moves"]] == ["keep"]
