"""A hand with real chips, given from a phone in real Chromium."""

from tests.service.stories import play_until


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
