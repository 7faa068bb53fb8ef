"""Edits of a seat's board. Like any secret aside they leave no step, and undo leaves them alone."""

from coldopen.engine.boards import Board, Edit
from coldopen.storage.families import Families
from coldopen.story.story import Story
from coldopen.words import only, quoted_in
from coldopen.words.rewording import reworded


def board_of(story: Story, seat: int) -> Board | None:
    reader, board = story.reader(seat), story.rules.board(story.state, seat)
    return board and reader.model(board)


def write_edit(story: Story, seat: int, edit: Edit) -> None:
    """For an edit that `Board.changes`, in a transaction. Reload the story once that is through."""
    board, state = story.rules.board(story.state, seat), story.state.draft()
    assert board
    section, words, value = board.section(edit.section), edit.text.strip(), None
    if edit.kind == "write" and section.cell(edit.cell).span:
        value = int(words)
    elif edit.kind in ("write", "add") and words:
        value = story.texts.add(words, only(seat))
        before = section.card(edit.card).values[edit.cell] if edit.kind == "write" else ""
        for source in quoted_in(before):  # so that a strike takes every wording
            if any(reworded(said, words) for said in story.texts.wordings(source)):
                Families(story.file).join(source, value)
    story.rules.edit_board(state, edit, value)
    story.steps.write_state(story.step, state)
