"""The packs that come with the app, and the group's own in the stories folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.engine.packs import Pack, open_pack
from coldopen.errors import InvalidInput
from coldopen.games import GAMES, Game
from coldopen.storage.library import free_path, stories_folder
from coldopen.storage.output import write_output
from coldopen.storage.packs import pack_bytes
from coldopen.storage.write_errors import saving
from coldopen.story.story import Story
from coldopen.words import STRUCK

SUFFIX = ".toml"


class Shelved(NamedTuple):
    path: Path
    pack: Pack

    @property
    def game(self) -> Game:
        return GAMES[self.pack.GAME]

    @property
    def stock(self) -> bool:
        return self.path in self.game.packs


def games_with_packs() -> list[Game]:
    return [game for game in GAMES.values() if game.pack_noun]


def model_of(game: Game) -> type[Pack]:
    model = game.rules.pack_type
    assert model
    assert issubclass(model, Pack)
    return model


def noun_of(pack: Pack) -> str:
    return GAMES[pack.GAME].pack_noun


def read_any(path: Path) -> Shelved:
    return Shelved(path, open_pack(path, list(map(model_of, games_with_packs()))).pack)


def packs_for(game: Game) -> Iterator[Shelved]:
    for path in (*game.packs, *sorted(stories_folder().glob(f"*{SUFFIX}"))):
        with suppress(InvalidInput):  # another game's, or one that dropping it will explain
            yield Shelved(path, open_pack(path, [model_of(game)]).pack)


def new_path(name: str) -> Path:
    with saving(stories_folder(), "made"):
        stories_folder().mkdir(parents=True, exist_ok=True)
    return free_path(stories_folder(), name, SUFFIX)


def as_pack_path(name: str) -> Path:
    """From a file dialog, which may not add the suffix. A dot in the name is no suffix."""
    return Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)


def shelve(path: Path) -> Shelved:
    """Copy a file in, byte for byte, unless the same pack is there already."""
    given = read_any(path)
    if same := next((each for each in packs_for(given.game) if each.pack == given.pack), None):
        return same
    copy = new_path(path.stem)
    with saving(copy, "written"):
        write_output(copy, path.read_bytes())
    return Shelved(copy, given.pack)


def pack_to_play_again(story: Story) -> Path | None:
    """The file of a story's pack. If none is listed, the story's own copy becomes one."""
    if not isinstance(played := story.rules.pack, Pack) or played.title == STRUCK:
        return None
    struck = STRUCK in played.model_dump_json()
    # The group's own may have been edited since, but only a strike changes a stock one.
    if namesakes := [
        each
        for each in packs_for(story.game)
        if each.pack.title == played.title and (each.pack == played or struck or not each.stock)
    ]:
        return max(namesakes, key=lambda each: (each.pack == played, not each.stock)).path
    path = new_path(played.title)
    write_output(path, pack_bytes(played, path))
    return path
