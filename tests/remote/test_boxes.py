"""Which boxes a phone may name, and what its edits may do to words that it has not seen."""

import json
from random import Random

import pytest

from coldopen.journal.scenes import passages
from coldopen.listening.listener import Listener
from coldopen.remote import messages
from tests.listening.fake_voice import FakeVoice
from tests.service.hands import delete_entry, form_of, type_in
from tests.service.stories import told, write_on_plan

SECRET = "The courier is the mole."


@pytest.fixture
def table(rig):
    table = rig("dtyb", 3)
    write_on_plan(table.laptop, notes=SECRET)
    return table


def naming(phone, box):
    """Every kind of message that names a box."""
    return [
        phone.typing("Mine", box),
        phone.typing("", box, discard=True),
        phone.seated("read", boxes=[box]),
        phone.seated("talk", box=box),
        phone.move("enlist") | {"boxes": {"name": box}},
    ]


def last_passage(table):
    return list(passages(table.story.journal(None).scenes()))[-1]


def test_a_phone_can_neither_read_nor_change_anothers_box(table):
    control, agent, other = table.seat_everyone()
    assert not other.says(other.telling("Another’s line"))
    keys = [
        control.latest["box"]["draft"]["key"],
        f"secret/{table.laptop.people[0]}/orders/goal",
        control.latest["board"]["drafts"]["top/top/notes"]["key"],
        other.form("enlist")["boxes"]["cover"]["key"],
        f"entry/{last_passage(table).entry}",
    ]
    for key in keys:
        type_in(table.laptop, key, SECRET)
    before = table.laptop.drafts.with_words(), table.story.step
    Listener(table.laptop, FakeVoice()).switch("hold")
    for key in keys:
        for message in (*naming(agent, {"key": key}), agent.adding(key)):
            assert "someone else’s" in agent.say(message)
    assert (table.laptop.drafts.with_words(), table.story.step) == before
    assert SECRET not in "".join(agent.raw)


def test_its_own_box_is_filled_from_no_text_that_it_may_not_read(table):
    control, agent, other = table.seat_everyone()
    assert not other.says(other.telling("Best forgotten"))
    deleted = last_passage(table)
    delete_entry(table.laptop, deleted.entry)
    assert not other.say(other.typing(SECRET))
    agent.raw.clear()
    key = agent.latest["box"]["draft"]["key"]
    assert control.latest["board"]["drafts"]["top/top/notes"]["source"] < deleted.text_id
    for source in range(1, deleted.text_id + 10):
        agent.say(agent.seated("read", boxes=[{"key": key, "source": source}]))
    assert any('"drafts":[{' in text for text in agent.raw)
    assert [words for words in (SECRET, "Best forgotten") if words in "".join(agent.raw)] == []


@pytest.mark.parametrize(
    "key",
    [
        *("laptop", "scene/0.0", "element/1.0", "", "entry/1/x", "entry/01", "entry/١"),
        *(f"entry/{10**30}", "board/0", "board/x/a/b/c", "form/1/enlist/(choices)", "phone:1\n"),
    ],
)
def test_a_key_that_no_phone_is_given_is_no_message(key):
    message = {"type": "talk", "seat_key": "a_1", "box": {"key": "phone:1"}}
    assert messages.read(json.dumps(message))[1]
    assert not messages.read(json.dumps(message | {"box": {"key": key}}))[1]


def test_a_secret_box_cannot_be_added_to_the_journal(table):
    table.play_until("orders", Random(1))
    control = table.seat(0)
    goal = control.form("orders", entry="(own)")["boxes"]["goal"]
    for box in (goal, control.latest["board"]["drafts"]["objectives//"]):
        assert not control.say(control.typing(SECRET, box))
        assert "a secret" in control.say(control.adding(box["key"]))
    assert SECRET not in str(told(table.story))


def test_words_begun_at_a_moment_that_the_story_lacks_still_reach_the_journal(table):
    agent = table.seat(1)
    assert not agent.says(agent.telling("Out of time", scene="99.9", step=999))
    assert last_passage(table).text == "Out of time"


def test_a_discard_spares_words_that_the_phone_has_not_seen(table):
    agent = table.seat(1)
    assert not agent.say(agent.typing("Spy", agent.form("enlist")["boxes"]["cover"]))
    discard = agent.typing("", agent.form("enlist")["boxes"]["cover"], discard=True)
    form_of(table.laptop, 1, "enlist").type("cover", "Spy and piano tuner")
    assert not agent.says([discard, discard])
    assert agent.form("enlist")["boxes"]["cover"]["text"].strip() == "and piano tuner"


def test_a_discarded_mend_leaves_the_entry_to_be_mended_again(table):
    agent = table.seat(1)
    assert not agent.says(agent.telling("A tpyo"))
    read = agent.seated("read", boxes=[{"key": f"entry/{last_passage(table).entry}"}])
    assert not agent.say(read)
    (box,) = agent.latest["reply"]["drafts"]
    for text, more in (("A false start", {}), ("", {"discard": True})):
        assert not agent.say(agent.typing(text, box, **more))
        box = agent.latest["reply"]["draft"]
    assert box["text"] == "A tpyo"
    assert not agent.say(agent.typing("A typo", box))
    table.play_until("call", Random(1))  # in a later scene
    assert not agent.say(agent.adding(box["key"]))
    assert [text for _, text in told(table.story) if text.startswith("A t")] == ["A typo"]


def test_an_edit_resent_after_its_card_was_written_is_answered_with_the_card(table):
    control = table.seat(0)
    edit = control.typing("New notes", control.latest["board"]["drafts"]["top/top/notes"])
    assert not control.say(edit)
    control.hang_up()
    control = table.phone(control.token)
    assert not control.say(edit)
    assert control.latest["reply"]["draft"]["text"] == table.story.own_pack(0).notes == "New notes"
