"""Six-sided dice."""

from collections.abc import Iterable

from coldopen.errors import InvalidInput


def check_faces(whose: str, faces: Iterable[object]) -> None:
    for face in faces:
        if type(face) is not int or not 1 <= face <= 6:
            raise InvalidInput(f"{whose}: a die shows 1 to 6, not “{str(face)[:20]}”.")
