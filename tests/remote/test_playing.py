import sqlite3
from contextlib import closing
from random import Random

from coldopen.journal.scenes import passages
from coldopen.words import ENTRY_LIMIT

MOVED_ON = "The table has moved on, so that move was not made."


def told(story):
    return [(passage.speaker, passage.text) for passage in passages(story.journal(None).scenes())]


def stored(story):
    """All that is in its file, but for the count and the time of its saves."""
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(story.path.read_bytes())
        copy.execute("UPDATE story SET revision = 0, played = ''")
        return list(copy.iterdump())


def test_a_resent_bet_counts_once_even_from_a_new_link(rig):
    table = rig("hangover", 2, short=True)
    phones = table.seat_everyone()
    phone = phones[table.play_until("raise", Random(1))]
    bet, before = phone.move("raise"), table.story.step
    assert not phone.say(bet)
    assert not phones[1 - phone.screen["seat"]].say(phones[1 - phone.screen["seat"]].move("raise"))
    assert phone.move("raise")  # the same move is on offer again
    assert not table.phone(phone.token).say(bet)
    assert table.story.step == before + 2


def test_a_move_is_stale_once_the_laptop_has_made_it_even_after_undo(rig):
    table = rig()
    phone = table.seat(0)
    fall = phone.move("fall")
    table.laptop.play(0, "fall")
    assert phone.say(fall) == MOVED_ON
    table.laptop.undo()
    assert phone.say(fall) == MOVED_ON
    assert not phone.say(phone.move("fall"))
    assert table.story.step == 1


def test_a_token_makes_only_its_own_seats_moves(rig):
    table = rig()
    agent, dealer = table.seat(0), table.seat(1)
    fall = agent.move("fall")
    assert dealer.say(fall) == "This phone does not have that seat."
    assert dealer.say(fall | dealer.seated("play")) == MOVED_ON
    assert dealer.say(dealer.seated("form", form=agent.form_key("fall"))) == MOVED_ON
    assert table.story.step == 0


def test_overrides_stay_on_the_laptop(rig):
    table = rig()
    phone = table.seat(0)
    assert [move["offer"]["id"] for move in phone.screen["moves"]] == ["fall"]
    end = next(offer for offer in table.story.offers(None) if offer.id == "end_story")
    message = phone.seated("play", offer=end.id, token=end.token, for_table=True, receipt="r")
    assert phone.say(message) == "That is done on the laptop."


def test_any_phone_makes_the_tables_move_and_only_that_phone_takes_it_back(rig):
    table = rig("hangover", 3)
    phones = table.seat_everyone()
    assert table.play_until("length:4", Random(1)) is None
    before, late = table.story.step, phones[0].move("length:3")
    assert not phones[2].say(phones[2].move("length:4"))
    assert phones[0].say(late) == MOVED_ON
    assert [bool(phone.screen["undo"]) for phone in phones] == [False, False, True]
    assert not phones[2].say(phones[2].seated("undo", token=phones[2].screen["undo"]["token"]))
    assert table.story.step == before


def test_a_phone_undoes_only_its_own_last_move_and_only_once(rig):
    table = rig()
    agent, dealer = table.seat(0), table.seat(1)
    agent.say(agent.move("fall"))
    token = agent.screen["undo"]["token"]
    assert dealer.screen["undo"] is None
    assert "only its own move" in dealer.say(dealer.seated("undo", token=token))
    assert not agent.say(agent.seated("undo", token=token))
    assert table.story.step == 0
    table.laptop.redo()
    assert agent.say(agent.seated("undo", token=token))
    dealer.say(dealer.move("deal"))
    assert (table.story.step, agent.screen["undo"], dealer.screen["undo"]) == (2, None, None)


def test_a_pause_reaches_everyone_alike_is_stored_as_the_laptops_is_and_stops_moves(rig):
    table = rig()
    phones = table.seat_everyone()
    table.laptop.pause()
    by_the_laptop = stored(table.story)
    table.laptop.pause(False)
    heard = [len(phone.raw) for phone in phones]
    phones[2].say(phones[2].seated("pause"))
    news = {phone.raw[n] for phone, n in zip(phones, heard, strict=True)}
    assert news == {'{"type":"status","paused":true,"revealing":false}'}
    fall = phones[0].move("fall")
    assert phones[0].say(fall) == "The table has paused."
    assert stored(table.story) == by_the_laptop
    table.laptop.pause(False)
    assert not phones[0].say(fall)


def test_no_phone_hears_of_a_roll_until_the_table_has_shown_it(rig):
    table = rig("dtyb", 2)
    control, agent = table.seat_everyone()
    table.play_until("roll", Random(1))
    table.moving = True
    heard = len(control.raw)
    agent.say(agent.move("roll"))
    table.laptop.narrate(0, "Here it comes.")
    reloaded = table.phone(agent.token)
    news = set(control.raw[heard:]) - {'{"type":"drafts changed"}'}
    assert news == {'{"type":"status","paused":false,"revealing":true}'}
    assert set(reloaded.latest) == {"seated", "box", "status", "colours", "reply"}
    table.moving = False
    table.room.settled()
    for phone in (control, reloaded):
        assert any(panel["dice"] for panel in phone.screen["view"]["panels"])
        assert not phone.latest["status"]["revealing"]


def test_a_move_with_nothing_to_reveal_does_not_wait_for_the_table(rig):
    table = rig()
    dealer = table.seat(1)
    table.moving = True
    table.laptop.play(0, "fall")
    assert dealer.move("deal")


def test_a_preview_gives_the_published_odds_and_changes_nothing(rig):
    table = rig("dtyb", 2)
    control, agent = table.seat_everyone()
    agent.say(agent.move("enlist"))
    control.say(control.move("orders"))
    control.say(control.move("call"))
    step = table.story.step
    odds = agent.form("gather", support=2, exhaustion=True)["preview"]["odds"]
    assert [round(each["chance"] * 100, 1) for each in odds] == [94.5, 35.4, 15.6, 14.7, 34.3]
    assert table.story.step == step


def test_a_resent_passage_is_added_once_and_clears_its_draft(rig):
    table = rig(players=["Ann", "Bo", "Cy"])
    ann, bo, _ = table.seat_everyone()
    ann.say(ann.typing("A sh"))
    for phone in (ann, bo):
        typing, adding = (message | {"receipt": "same"} for message in phone.telling("A shot."))
        assert not phone.says([typing, typing, adding, typing, adding])
    assert told(table.story) == [("Ann", "A shot."), ("Bo", "A shot.")]
    assert table.phone(ann.token).draft == ""
    assert bo.latest["journal"]["scenes"][-1]["items"][-2]["byline"] == ["Ann"]


def test_a_passage_over_the_limit_is_refused_and_its_draft_kept(rig):
    table = rig()
    phone, long = table.seat(0), "x" * (ENTRY_LIMIT + 1)
    assert not phone.say(phone.typing(long))
    assert "the limit is 20,000" in phone.say(phone.adding())
    assert table.phone(phone.token).draft == long


def test_what_no_file_can_carry_is_cleaned_and_not_refused(rig):
    table = rig()
    phone = table.seat(0)
    assert not phone.says(phone.telling("a\ud800\x02t1\x03\r\n🕵"))
    assert told(table.story)[0][1] == "a\ufffd\ufffdt1\ufffd\n🕵"


def test_earlier_scenes_come_on_request_back_to_the_first(rig):
    table = rig()
    phone = table.seat(0)
    table.play_until("close", Random(1))
    assert len(phone.latest["journal"]["scenes"]) == 2
    while phone.latest["journal"]["more"]:
        phone.say(phone.seated("earlier"))
    titles = [scene["title"] for scene in phone.latest["journal"]["scenes"]]
    assert titles == [scene.title for scene in table.story.journal(None).scenes()]


def test_a_phone_cannot_call_for_the_others(rig):
    table = rig("hangover", 3, short=True)
    phones = table.seat_everyone()
    table.play_until("rest_call", Random(1))
    offered = {move["offer"]["id"] for phone in phones for move in phone.screen["moves"]}
    assert "call" in offered
    assert "rest_call" not in offered


def test_a_phone_is_offered_no_undo_for_a_move_that_the_app_made_for_it(rig):
    table = rig("hangover", 3, seed=2)
    _, first, last = table.seat_everyone()
    table.play_until("hit", Random(1))
    while table.story.view(None).cue.startswith(f"{table.story.players[1]}, hit"):
        assert not first.say(first.move("hit"))
    assert (table.laptop.last_step.label, table.story.undo_blocked) == ("Stand", None)
    assert last.screen["undo"] is None


def test_a_phone_undoes_its_bet_together_with_the_deal_that_it_forced(rig):
    table = rig("hangover", 2, options={"holiday_rounds": 2, "real_cards": True})
    button, other = table.seat_everyone()
    table.play_until("call", Random(1))
    assert not button.say(button.move("call"))
    before = table.laptop.view
    assert not other.say(other.move("check"))
    assert (len(table.laptop.view.board), button.screen["undo"]) == (3, None)
    assert not other.say(other.seated("undo", token=other.screen["undo"]["token"]))
    assert table.laptop.view == before


def test_the_hands_of_a_showdown_have_their_sets_and_high_cards_first(rig):
    table = rig()
    phone = table.seat(1)
    table.play_until("close", Random(1))
    hands = [panel["cards"] for panel in phone.screen["view"]["panels"] if panel["cards"]]
    assert list(map(len, hands)) == [5, 5]
    for ranks in (["23456789TJQKA".index(card[0]) for card in hand] for hand in hands):
        assert ranks == sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
