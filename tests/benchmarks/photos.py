"""A phone's photograph on its way to the display, and a story that holds a hundred of them."""

import gc
import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageFilter

from coldopen.bots import sensible_move
from coldopen.demo import BOT_NAMES, play_out
from coldopen.pictures import photos
from coldopen.service import StoryService
from coldopen.storage import backups
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.benchmarks.measure import Result, interleaved, milliseconds
from tests.pictures.samples import in_space, tagged

SCREEN = 1920, 1080
PHOTOS, STEPS = 100, 100
MEMORY = """
import sys
from pathlib import Path
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from coldopen.story.story import Story
from coldopen_ui.widgets.pictures import pixmap

app = QGuiApplication([])
with Story.open(Path(sys.argv[1])) as story:
    for _, photo in story.photos.all():
        assert pixmap(story, photo, QSize(400, 300))
    print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def photograph(path, **more):
    """12 megapixels with detail at every scale, so that its file is as large as a camera's."""
    size = 4032, 3024

    def channel():
        coarse, middle, fine = (
            Image.effect_noise((size[0] // scale, size[1] // scale), 70).resize(size, Image.BICUBIC)
            for scale in (200, 8, 1)
        )
        return Image.blend(Image.blend(coarse, middle, 0.3), fine.filter(ImageFilter.SMOOTH), 0.12)

    Image.merge("RGB", [channel() for _ in "rgb"]).save(path, quality=92, **more)
    return path


def _middle_of(width, height):
    return width // 2 - 120, height // 2 - 120, width // 2 + 120, height // 2 + 120


def to_the_display(folder):
    """From the drop, with Add pressed at once, to the display's first frame that has it."""
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from coldopen_ui.widgets import theme
    from coldopen_ui.widgets.photo_dialog import PhotoDialog
    from tests.benchmarks.phones import open_window, wait

    app = QApplication.instance() or QApplication([])
    theme.apply()
    window = open_window(folder / "shown.coldopen")
    window.settings.set(titles=False)
    window.projector().switch(True)
    display, pictures = window.display.window, window.controller.service.pictures
    display.showNormal()
    display.resize(*SCREEN)

    def ours(file):
        pictures.hide()
        wait(200)

        def drop():
            window.commands.add_pictures([file])
            window.findChildren(PhotoDialog)[-1].add.click()
            while not pictures.shown:
                app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            app.processEvents()  # which paints

        taken = milliseconds(drop)
        frame = app.primaryScreen().grabWindow(display.winId()).toImage()
        middle = frame.pixelColor(frame.rect().center()).getRgb()[:3]
        picture = window.controller.story.picture(pictures.shown.picture, None)
        with Image.open(io.BytesIO(picture.data)) as image:
            around = image.crop(_middle_of(*image.size)).getextrema()
        assert all(
            low - 8 <= at <= high + 8 for at, (low, high) in zip(middle, around, strict=True)
        )
        return taken

    def pillow(file):
        with Image.open(file) as image:
            size = round(SCREEN[1] * image.width / image.height), SCREEN[1]
            image.draft(None, size)  # a JPEG decodes at half its size in half the time
            image.resize(size, Image.LANCZOS)

    plain = photograph(folder / "plain.jpg")
    wide = photograph(folder / "wide.jpg", exif=tagged(6), icc_profile=in_space("DisplayP3")[1])
    for file, what in ((plain, ""), (wide, ", sideways and in Display P3,")):
        figures = interleaved(
            lambda f=file: ours(f), lambda f=file: milliseconds(lambda: pillow(f)), 9
        )
        what = f"A 12-megapixel photograph{what} reaches the display"
        yield Result(what, *figures, "Pillow’s draft and resize", "ms", 2)
    window.close()


def with_a_hundred(folder):
    picture, paths = photos.read(folder / "plain.jpg").made(), []
    for count in (PHOTOS, 0):
        paths.append(folder / f"{count}.coldopen")
        with Story.create(paths[-1], Setup("hangover", BOT_NAMES[:6], seed=1)) as story:
            for step in range(STEPS):
                play_out(story, Random(step), step + 1)
                if step < count:
                    StoryService(story).pictures.add_handout(0, picture, f"Exhibit {step}")

    def compare(what, measure, both, pairs):
        figures = interleaved(lambda: measure(both[0]), lambda: measure(both[1]), pairs)
        return Result(f"{what} with {PHOTOS} photographs", *figures, "with none", "ms", 1.5)

    def opening(path):
        gc.collect()
        opened = []
        taken = milliseconds(lambda: opened.append(Story.open(path)))
        opened[0].close()
        return taken

    def first_opening(path):
        shutil.rmtree(backups.folder_for(path))
        shutil.rmtree(os.environ["COLDOPEN_DATA"])
        return opening(path)

    def move(service):
        story = service.story
        made = sensible_move(story, [*service.seats, None], Random(story.step))
        return milliseconds(lambda: service.play(made.seat, made.offer_id, made.values))

    def backup(service):
        service.narrate(0, "More.")
        return milliseconds(service.story.file.back_up)

    def memory(path):
        return int(subprocess.check_output([sys.executable, "-c", MEMORY, path])) / 1000

    yield compare("Opening a story", opening, paths, 15)
    yield compare("Opening a story from another computer", first_opening, paths, 5)
    stored = PHOTOS * len(picture.data) / 10**6
    what = f"More memory once {PHOTOS} photographs have all been seen in the journal"
    yield Result(what, memory(paths[0]) - memory(paths[1]), stored, "their files", "MB", 0.5)
    with Story.open(paths[0]) as full, Story.open(paths[1]) as bare:
        services = StoryService(full), StoryService(bare)
        yield compare("A move", move, services, 25)
        yield compare("A backup", backup, services, 15)


def run():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COLDOPEN_DATA"] = f"{folder}/data"
        yield from to_the_display(Path(folder))
        yield from with_a_hundred(Path(folder))
