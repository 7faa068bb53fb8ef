"""The rule help that a phone is sent."""

import re

import pytest

import coldopen_resources
from coldopen import rule_help
from coldopen.games import GAMES


def words_in(nodes):
    return " ".join(node if isinstance(node, str) else words_in(node[1:]) for node in nodes)


def tags_in(nodes):
    return {
        tag for node in nodes if isinstance(node, list) for tag in (node[0], *tags_in(node[1:]))
    }


@pytest.mark.parametrize("game", GAMES)
def test_every_word_and_mark_of_the_help_arrives_in_tags_that_the_page_draws(rig, game):
    phone = rig(game, 3).seat(0)
    assert not phone.say(phone.seated("help"))
    sent = {topic["id"]: topic["body"] for topic in phone.latest["reply"]["topics"]}
    assert phone.screen["view"]["topic"] in sent
    assert ("poker hands" in sent) == (game != "dtyb")
    for topic in rule_help.topics(game):
        written, said = topic.markdown + rule_help.MARKS, words_in(sent[topic.id])
        assert re.findall(r"[][\w]+", said) == re.findall(r"[][\w]+", written)
        assert not set(said) & set("*|`")
    drawn = re.search('TAGS = "(.+)"', coldopen_resources.read("phone/help.js"))[1].split()
    assert tags_in([node for body in sent.values() for node in body]) <= {*drawn, "cards"}
