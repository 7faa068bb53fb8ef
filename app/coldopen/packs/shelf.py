"""The packs that come with the app, and the group's own in the stories folder."""

import base64
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.errors import InvalidInput
from coldopen.games import GAMES, Game
from coldopen.packs.reading import PACK_LIMIT, PHOTOS_LIMIT, read_any_pack, read_pack
from coldopen.pictures import PHOTO
from coldopen.storage.filesystem import saving
from coldopen.storage.folders import free_path, stories_folder, write_output
from coldopen.words import STRUCK

SUFFIX = ".toml"
PhotoReader = Callable[[str], bytes | None]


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


def packs_for(game: Game) -> Iterator[Shelved]:
    for path in (*game.packs, *_own_files()):
        with suppress(InvalidInput):  # another game's, or one that `unreadable` explains
            yield Shelved(path, read_pack(path, model_of(game)))


def unreadable() -> Iterator[str]:
    """Why each file in the stories folder that is on no game's list is not."""
    for path in _own_files():
        try:
            read_any_pack(path)
        except InvalidInput as error:
            yield str(error)


def _own_files() -> list[Path]:
    # A Mac leaves a hidden “._NAME” beside each file on other systems' disks.
    found = stories_folder().glob(f"*{SUFFIX}")
    return sorted(path for path in found if not path.name.startswith("._"))


def new_path(name: str) -> Path:
    with saving(stories_folder(), "made"):
        stories_folder().mkdir(parents=True, exist_ok=True)
    return free_path(stories_folder(), name, SUFFIX)


def as_pack_path(name: str) -> Path:
    """From a file dialog, which may not add the suffix. A dot in the name is no suffix."""
    return Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)


def pack_bytes(pack: Frozen, path: Path, photo: PhotoReader = lambda _: None) -> bytes:
    """With whichever of the photos that it names can be read."""
    import tomli_w

    assert isinstance(pack, Pack)
    table = {"game": pack.GAME, **pack.model_dump(mode="json", exclude_none=True)}
    # Written as they are, some no-break spaces would be read as a web page's, and made plain.
    written = tomli_w.dumps(table, multiline_strings=True).replace("\xa0", "\\u00A0").encode()
    if len(written) > PACK_LIMIT:
        raise InvalidInput(f"{path.name} would be larger than 1 MB, the limit for a pack.")
    lines = b"".join(
        b'%s = "%s"\n' % (name.removeprefix("photo:").encode(), base64.b64encode(data))
        for name in dict.fromkeys(PHOTO.findall(written.decode()))
        if (data := photo(name))
    )
    if len(lines) > PHOTOS_LIMIT:
        raise InvalidInput(f"{path.name} would have over 50 MB of photos, the limit for a pack.")
    return written + (lines and b"\n[photos]\n" + lines)


def write_pack(path: Path, pack: Frozen, photo: PhotoReader = lambda _: None) -> None:
    """Write it whole, or leave whatever was there."""
    write_output(path, pack_bytes(pack, path, photo))


def shelve(path: Path) -> Shelved:
    """Copy a file in, byte for byte, unless the same pack is there already."""
    given = Shelved(path, read_any_pack(path))
    if same := next((each for each in packs_for(given.game) if each.pack == given.pack), None):
        return same
    copy = new_path(path.stem)
    with saving(copy, "written"):
        write_output(copy, path.read_bytes())
    return Shelved(copy, given.pack)


def pack_to_play_again(
    game: Game, played: Frozen | None, photo: PhotoReader = lambda _: None
) -> Path | None:
    """The file of a story's pack. If none is listed, the story's own copy becomes one."""
    if not isinstance(played, Pack) or played.title == STRUCK:
        return None
    struck = STRUCK in played.model_dump_json()
    # The group's own may have been edited since, but only a strike changes a stock one.
    if namesakes := [
        each
        for each in packs_for(game)
        if each.pack.title == played.title and (each.pack == played or struck or not each.stock)
    ]:
        return max(namesakes, key=lambda each: (each.pack == played, not each.stock)).path
    path = new_path(played.title)
    write_pack(path, played, photo)
    return path
