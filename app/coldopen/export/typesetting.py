"""Run Typst, in a child process if anyone may want to stop it.

Typst cannot be interrupted, and keeps what it has laid out. A process can be ended, and then all
of its memory comes back.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen.export.formats import Progress, unwatched, why_no_pdf

_BETWEEN_LOOKS = 0.05


class Job(NamedTuple):
    template: str
    """One of ours, in resources. Nothing else is ever read as Typst's markup."""
    data: str
    """JSON, which the template finds in `sys.inputs`."""
    files: Mapping[str, bytes]
    output: Literal["pdf", "png"] = "pdf"
    """A PNG has a pixel for each point."""
    system_fonts: bool = False


class Typeset(NamedTuple):
    files: list[bytes]
    """The PDF, or a PNG of each page."""
    pages: int


def typeset(job: Job, progress: Progress = unwatched) -> Typeset:
    if problem := why_no_pdf():
        raise ColdOpenError(problem)
    template = coldopen_resources.read(f"export/{job.template}").encode()
    try:
        with tempfile.TemporaryDirectory(prefix="coldopen-", ignore_cleanup_errors=True) as name:
            for file, contents in {**job.files, "main.typ": template}.items():
                Path(name, file).write_bytes(contents)
            order = name, job.data, job.output, job.system_fonts
            made = _compile(*order) if progress is unwatched else _in_a_child(order, progress)
    except OSError as error:
        raise ColdOpenError(
            f"Nothing was written, for want of a temporary file: {error.strerror}."
        ) from error
    return Typeset(*made)


def _compile(folder: str, data: str, output: Any, system_fonts: bool) -> tuple[list[bytes], int]:
    import typst

    compiler = typst.Compiler(
        Path(folder, "main.typ"), font_paths=_fonts(system_fonts), sys_inputs={"data": data}
    )
    made: Any = compiler.compile(format=output, ppi=72)
    files = made if isinstance(made, list) else [made]
    if output == "png":
        return files, len(files)
    return files, int(compiler.query("<pages>", field="value", one=True))


@cache
def _fonts(system_fonts: bool) -> Any:
    import font_source_sans_pro
    import font_source_serif_pro
    import typst

    ours = [font_source_serif_pro.font_directory, font_source_sans_pro.font_directory]
    return typst.Fonts(system_fonts, True, ours)


def _in_a_child(order: object, progress: Progress) -> Any:
    frozen = getattr(sys, "frozen", False)  # see packaging/launcher.py
    with subprocess.Popen(
        [sys.executable, *(["--typeset"] if frozen else ["-P", "-m", __name__])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # an error might quote the story
        env=os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"},  # a bundle starts afresh
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            assert child.stdin
            with suppress(BrokenPipeError):  # its exit code will tell
                child.stdin.write(pickle.dumps(order))
            answer = None
            while answer is None:
                progress(0, 0)
                with suppress(subprocess.TimeoutExpired):
                    answer = child.communicate(timeout=_BETWEEN_LOOKS)[0]
        finally:
            child.kill()
    if child.returncode:
        raise ColdOpenError("The pages could not be set. The story itself is safe.")
    return pickle.loads(answer)


def serve() -> None:
    """The child's whole life. A windowed program has no `sys.stdin`, but has its pipes."""
    with open(0, "rb", closefd=False) as orders, open(1, "wb", closefd=False) as answers:
        pickle.dump(_compile(*pickle.load(orders)), answers)


if __name__ == "__main__":
    serve()
