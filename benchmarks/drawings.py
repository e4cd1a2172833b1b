"""Trace simulated photos of children's drawings, and lay each beside its figure and its emblem, to be judged by eye.

python -m benchmarks.drawings SHEET.png [practice]: the set that the tracer was not tuned on, or the one that it was
python -m benchmarks.drawings phone: the time and memory for a 12-megapixel photo
"""

import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.harness import report
from boardgen.core.errors import BadValueError
from boardgen.core.theme import File
from boardgen.media.render.figure import INK, WHITE, Figure, Paint
from boardgen.media.render.to_pdf import png
from boardgen.theme.art import sizing
from tests.theme.children import PRACTICE, Style, photographed

# Written after the tracer, and never used to tune it.
UNSEEN = {
    "snowman": (
        """oval 50 26 15 14; oval 50 68 26 28; shape 40 13 40 0 60 0 60 13 navy; line 33 13 67 13; eye 44 23 1.3
        eye 56 23 1.3; mouth 43 31 50 35 57 31; eye 50 56 1.5; eye 50 70 1.5; line 27 55 8 42; line 73 55 92 42""",
        Style("felt", colouring="crayon", table="#8a6a48", shadow=0.35),
    ),
    "pig": (
        """oval 50 30 23 21 pink; oval 50 70 22 19 pink; shape 30 18 26 2 41 10 hotpink; shape 59 10 74 2 70 18 hotpink
        eye 41 23 1.5; eye 59 23 1.5; oval 50 37 8 5; line 41 87 41 99; line 59 87 59 99
        curve 72 70 82 62 78 74 88 72""",
        Style("pencil", "#505058", "crayon", table="#d8c8a8", extras=True),
    ),
    "alien": (
        """oval 50 34 27 20 limegreen; shape 40 54 60 54 66 84 34 84 orchid; line 38 16 30 4; line 62 16 70 4
        oval 40 30 5 5; oval 60 30 5 5; mouth 40 43 50 47 60 43; line 39 60 18 70; line 61 60 82 70
        line 42 84 40 99 33 99; line 58 84 60 99 67 99""",
        Style("felt", colouring="felt", table=None, shadow=0.3),
    ),
    "dad": (
        """oval 50 18 15 17; eye 44 14 1; eye 56 14 1; mouth 42 23 50 28 58 23; line 50 35 50 66
        line 22 60 50 44 78 60; line 32 99 50 66 68 99; line -5 100 105 99""",
        Style("crayon", "#b02020", table="#3c3028"),
    ),
    "owl": (
        """oval 50 52 30 38 peru; shape 27 27 24 6 40 16 peru; shape 60 16 76 6 73 27 peru; eye 38 38 3.4; eye 62 38 3.4
        shape 45 48 55 48 50 58 orange; line 42 89 40 99; line 58 89 60 99""",
        Style("crayon", "#302018", "crayon", ruled=True, table="#b0b4b8"),
    ),
    "fish": (
        """oval 42 50 36 26 deepskyblue; shape 77 50 98 28 98 72 orange; shape 34 25 50 8 58 27 orange
        eye 22 42 2.2; mouth 10 56 18 61 27 58; curve 40 36 46 50 40 64""",
        Style("felt", "#202060", "crayon", paper="#e2f0d8", table="#70452a"),
    ),
    "teddy": (
        """oval 50 26 19 18 burlywood; oval 32 9 7 7 burlywood; oval 68 9 7 7 burlywood; oval 50 64 19 20 sandybrown
        oval 24 54 9 5 burlywood; oval 76 54 9 5 burlywood; oval 38 90 7 9 burlywood; oval 62 90 7 9 burlywood
        eye 43 22 1.4; eye 57 22 1.4; mouth 42 32 50 37 58 32""",
        Style("felt", "#3a2010", "scribble", table="#c8c8c0", shadow=0.4, size=0.7),
    ),
    "flower": (
        """oval 50 28 15 15 gold; oval 50 5 8 8 red; oval 72 18 8 8 red; oval 70 43 8 8 red; oval 30 43 8 8 red
        oval 28 18 8 8 red; eye 44 24 1.1; eye 56 24 1.1; mouth 43 32 50 37 57 32; line 50 43 50 99
        oval 62 74 12 5 green; oval 38 82 12 5 green""",
        Style("felt", colouring="crayon", table=None, extras=True, size=0.7),
    ),
    "octopus": (
        """oval 50 30 28 27 mediumpurple; eye 39 24 2; eye 61 24 2; mouth 38 39 50 46 62 39; curve 28 47 14 66 6 88
        curve 40 55 32 76 30 96; curve 60 55 68 76 70 96; curve 72 47 86 66 94 88; curve 50 57 52 78 49 98""",
        Style("crayon", "#401870", "scribble", table="#a87848", shadow=0.2),
    ),
    "witch": (
        """shape 36 22 52 -4 64 22 purple; line 26 22 74 22; oval 50 36 14 14; shape 50 50 28 88 72 88 darkslategray
        eye 44 33 1; eye 56 33 1; mouth 44 41 50 44 56 41; line 45 60 24 64; line 55 60 78 56
        line 43 88 43 99; line 57 88 57 99""",
        Style("pencil", "#404048", "crayon", table="#50504c", shadow=0.3),
    ),
    "mouse": (
        """oval 46 36 18 16 silver; oval 26 16 11 11 pink; oval 66 16 11 11 pink; oval 46 74 19 22 silver
        eye 39 32 1.3; eye 53 32 1.3; mouth 39 42 46 46 53 42; curve 64 84 84 82 88 60""",
        Style("pencil", "#606068", "crayon", ruled=True, table="#94683c"),
    ),
    "rocket": (
        """shape 50 0 68 26 68 78 32 78 32 26 tomato; shape 32 56 14 92 32 78 blue; shape 68 56 86 92 68 78 blue
        eye 43 36 1.8; eye 57 36 1.8; mouth 41 48 50 54 59 48; line 40 78 44 96 50 84 56 96 60 78""",
        Style("felt", colouring="felt", paper="#fbeec0", table="#e4e0d8", shadow=0.45),
    ),
}

_CELL, _COLUMNS = (480, 270), 3


def sheet(photos: Mapping[str, bytes]) -> Image.Image:
    width, height = _CELL
    page = Image.new("RGB", (_COLUMNS * width, -(-len(photos) // _COLUMNS) * height), "white")
    for index, (name, data) in enumerate(photos.items()):
        x, y = index % _COLUMNS * width, index // _COLUMNS * height
        photo = Image.open(io.BytesIO(data))
        photo.thumbnail((200, height - 8))
        page.paste(photo, (x, y + 4))
        try:
            file = File(name, data)
            figure, emblem = sizing.standing(file, None, 27, 20), sizing.sunk(file, 9.8, 9.8)
        except BadValueError as error:
            ImageDraw.Draw(page).text((x + 205, y + 120), error.cause, "red")
            continue
        drawn = Paint(figure.body, "#2E8B46"), Paint(figure.marks, WHITE), Figure((Paint(emblem, INK),)).at(15.5, 20)
        page.paste(Image.open(io.BytesIO(png(Figure(drawn, (-10.5, -1.5, 21, 29)).scaled(8.7)))), (x + 202, y))
    return page


def phone() -> None:
    """In a process of its own, with nothing cached, and counting its imports."""
    script = "import sys, resource, boardgen.core.theme as t, boardgen.theme.art.tracing as a\n"
    script += "a.trace(t.File(sys.argv[1], open(sys.argv[1], 'rb').read()))\n"
    script += "use = resource.getrusage(resource.RUSAGE_SELF); print(use.ru_utime + use.ru_stime)\n"
    script += "print(next(line.split()[1] for line in open('/proc/self/status') if line.startswith('VmHWM')))"
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, "photo.jpg")]
        paths[0].write_bytes(photographed(*PRACTICE["cat"], size=(3000, 4000)))
        if shutil.which("convert"):  # ImageMagick, since pi-heif cannot write
            paths.append(Path(scratch, "photo.heic"))
            subprocess.run(["convert", *paths], check=True)
        for path in paths:
            seconds, kilobytes = map(float, subprocess.check_output([sys.executable, "-c", script, path]).split())
            report(f"tracing 12 megapixels of {path.suffix}, CPU s", seconds, at_most=3)
            report(f"tracing 12 megapixels of {path.suffix}, MB", kilobytes / 1000, at_most=500)


if __name__ == "__main__":
    if sys.argv[1:] == ["phone"]:
        phone()
    else:
        subjects = PRACTICE if sys.argv[2:] == ["practice"] else UNSEEN
        sheet({name: photographed(*drawn, seed) for seed, (name, drawn) in enumerate(subjects.items())}).save(
            sys.argv[1]
        )
