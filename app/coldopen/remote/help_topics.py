"""The rule help as a tree of plain elements, since the page never takes markup."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from coldopen import rule_help
from coldopen.games import GAMES
from coldopen.pieces.poker import HANDS

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Node = str | list["Node"]
"""Words, or a tag followed by its children."""

_MARK = re.compile(r"\[(text|standard|ours)\]")


@cache
def help_topics(game_id: str) -> list[dict[str, object]]:
    game, marks = GAMES[game_id], _tree(rule_help.MARKS)
    about = f"{rule_help.introduction(game_id)}\n\n{rule_help.credit(game)}"
    topics = [_topic("", game.title, _tree(about))]
    for topic in rule_help.topics(game_id):
        topics.append(_topic(topic.id, topic.title, [*_tree(topic.markdown), ["footer", *marks]]))
    if game.poker:
        topics.append(_topic("poker hands", "Poker hands, best first", _poker_hands()))
    return topics


def _topic(topic_id: str, title: str, body: list[Node]) -> dict[str, object]:
    return {"id": topic_id, "title": title, "body": body}


def _poker_hands() -> list[Node]:
    return [
        ["section", ["h3", name], ["p", meaning], ["cards", *cards.split()]]
        for name, meaning, cards in HANDS
    ]


def _tree(markdown: str) -> list[Node]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return list(_nodes(SyntaxTreeNode(parser.parse(markdown))))


def _nodes(parent: SyntaxTreeNode) -> Iterator[Node]:
    for node in parent.children:
        if node.type == "softbreak":
            yield " "
        elif node.type == "text":
            yield node.content
        elif node.type == "code_inline":
            yield ["code", node.content]
        elif node.type == "inline" or node.hidden:
            yield from _nodes(node)
        else:
            inside = list(_nodes(node))
            is_mark = node.type == "strong" and _MARK.fullmatch(str(inside[0]))
            yield ["small" if is_mark else node.tag, *inside]
