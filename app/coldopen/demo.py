"""Bots at play: whole stories for a demonstration, and what they say in a practice story."""

from pathlib import Path
from random import Random

from coldopen.bots import sensible_move
from coldopen.engine.events import Told
from coldopen.games import find_game
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.story.setup import Setup, check_player_count
from coldopen.story.story import Story

BOT_NAMES = (
    *("Alfa", "Bravo", "Charlie", "Delta", "Echo"),
    *("Foxtrot", "Golf", "India", "Juliett", "Kilo"),
)


def play_demo(path: Path, game_id: str, players: int | None, seed: int | None) -> None:
    game = find_game(game_id)
    players = game.usual_players if players is None else players
    check_player_count(game, players)
    with Story.create(path, Setup(game.id, BOT_NAMES[:players], seed=seed)) as story:
        play_out(story, Random(seed))


def play_out(story: Story, rng: Random, steps: int | None = None) -> None:
    """Play on to the end, or until the story has this many steps."""
    service = StoryService(story, heed_pause=False)
    told: set[str] = set()
    while True:
        for seat, line in story.rules.stock_lines(story.view(None), rng):
            if line not in told:
                told.add(line)
                service.narrate(seat, line)
        move = sensible_move(story, [*story.state.seats, None], rng)
        if move is None or story.step == steps:
            return
        service.play(move.seat, move.offer_id, move.values)


def tell_stock_lines(service: StoryService, rng: Random) -> bool:
    """Let the bots tell what they have for this step. False if they have told it all before."""
    story = service.story
    told = {passage.text for passage in passages(story.journal(None).scenes())}
    lines = story.rules.stock_lines(service.view, rng)
    fresh = [(seat, line) for seat, line in lines if seat in story.bots and line not in told]
    for seat, line in fresh:
        service.narrate(seat, line)
    return bool(fresh)


def last_step_told(service: StoryService) -> bool:
    return any(isinstance(event, Told) and event.text for event in service.story.steps.head.events)
