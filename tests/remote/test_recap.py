"""The recap, as phones get it."""


def recap(phone):
    phone.say(phone.seated("recap"))
    return phone.latest["reply"]


def test_only_the_newcomers_phone_is_offered_it_and_controls_has_no_more_in_it(rig):
    room = rig("dtyb", 2)
    room.laptop.play(1, "enlist", {"experience": 3, "name": "Wren"})
    room.laptop.play(0, "orders")
    room.laptop.play(None, "join", {"name": "Late"})
    control, agent, late = room.seat_everyone()
    assert [phone.screen["recap"] is not None for phone in (control, agent, late)] == [0, 0, 1]
    assert recap(control)["recap"] == recap(late)["recap"]
    assert "Wren" in str(recap(late))


def test_it_waits_for_the_table_to_show_a_result_and_needs_a_seat(rig):
    room = rig()
    phone = room.seat(2)
    room.laptop.play(0, "fall")
    room.moving = True
    room.laptop.play(1, "deal")
    assert recap(phone)["retry"] and "recap" not in recap(phone)
    room.room.settled()
    assert "Memory 1" in str(recap(phone)["recap"])
    assert room.phone().say(phone.seated("recap")) == "This phone does not have that seat."


def test_a_latecomers_offer_stays_through_a_reload_until_they_read_or_skip_it(rig):
    room = rig("dtyb", 2)
    room.laptop.play(1, "enlist")
    room.laptop.play(0, "orders")
    for seat, answer in enumerate(("recap", "skip recap"), 2):
        room.laptop.play(None, "join", {"name": f"Late {seat}"})
        token = room.seat(seat).token
        room.laptop.play(seat, "enlist")
        phone = room.phone(token)
        assert phone.screen["recap"]
        assert not phone.say(phone.seated(answer))
        assert phone.screen["recap"] is room.phone(token).screen["recap"] is None
