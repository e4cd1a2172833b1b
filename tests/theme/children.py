"""Simulated drawings by children, in crayon, pencil and felt pen, and simulated photos of them.

A subject is drawn in a square of 100, with y down. Its steps are `oval X Y RX RY` or `shape X Y X Y...`, each perhaps
with a colour to fill it; `line`, `curve` and `mouth`, through points; and `eye X Y R`.
"""

import io
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageColor, ImageDraw, ImageFilter
from scipy import interpolate, ndimage
from shapely import affinity

PAGE = (900, 1240)


@dataclass(frozen=True)
class Style:
    pen: str = "felt"
    """Of the outline: felt, pencil or crayon."""
    ink: str = "#1c1c22"
    colouring: str | None = None
    """crayon, felt, or a loose scribble."""
    paper: str = "#f6f3ea"
    ruled: bool = False
    table: str | None = "#6b4526"
    shadow: float = 0.25
    shadow_edge: float = 110
    """Sharp, in sunlight, at 600."""
    extras: bool = False
    """A name below the drawing, and a sun in the corner."""
    size: float = 0.8


class Page:
    def __init__(self, style, seed):
        self.style, self.random = style, np.random.default_rng(seed)
        self.pixels = np.ones((PAGE[1], PAGE[0], 3), np.float32) * _rgb(style.paper)
        grain = ndimage.gaussian_filter(self.random.standard_normal(PAGE[::-1], np.float32), 0.9)
        self.grain = grain / grain.std()
        self.scale = style.size * PAGE[0] / 100
        self.origin = np.array(PAGE) / 2 - 50 * self.scale
        for y in range(60, PAGE[1], 38) if style.ruled else ():
            self.pixels[y : y + 2] *= (0.8, 0.86, 0.95)

    def wobbly(self, points, smooth, amount=0.35):
        points = np.array(points, float)
        along = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T) + 1e-6)]
        steps = np.linspace(0, along[-1], int(along[-1] * 2) + 4)
        path = interpolate.make_interp_spline(along, points, min(2, len(points) - 1) if smooth else 1)(steps)
        return path + ndimage.gaussian_filter1d(self.random.normal(0, 4 * amount, path.shape), 6, axis=0)

    def stroke(self, path, tool, colour, width, pressure=1.0):
        points = path * self.scale + self.origin
        left, top = np.maximum(points.min(axis=0) - 20, 0).astype(int)
        window = np.s_[top : int(points[:, 1].max()) + 20, left : int(points[:, 0].max()) + 20]
        grain = self.grain[window]
        mask = Image.new("L", grain.shape[::-1])
        draw, heavy = ImageDraw.Draw(mask), ndimage.gaussian_filter1d(self.random.normal(0, 0.5, len(points)), 7)
        for start, end, extra in zip(points - (left, top), points[1:] - (left, top), heavy, strict=False):
            tone = int(255 * np.clip(pressure * (0.92 + extra * (0.3 if tool == "felt" else 1.3)), 0.2, 1))
            draw.line([*start, *end], tone, width)
            draw.ellipse([*(end - width / 2 + 0.5), *(end + width / 2 - 0.5)], tone)
        cover = np.asarray(mask.filter(ImageFilter.GaussianBlur(0.7)), np.float32) / 255
        if tool != "felt":  # wax and lead miss the hollows of the paper
            cover = np.clip(cover * (1 + grain * (0.42 if tool == "crayon" else 0.2)), 0, 1)
        self.pixels[window] *= 1 - cover[..., None] * (1 - _rgb(colour))

    def outline(self, path):
        width = {"felt": 7, "pencil": 3, "crayon": 10}[self.style.pen]
        self.stroke(path, self.style.pen, self.style.ink, width)

    def colour_in(self, path, colour):
        """To and fro, not quite to the line in some places and over it in others."""
        tool = self.style.colouring
        spacing, width = {"crayon": (1.1, 10), "felt": (1.3, 12), "scribble": (2.4, 8)}[tool]
        degrees = self.random.uniform(20, 160)
        area = affinity.rotate(shapely.Polygon(path).buffer(0), degrees, origin=(0, 0))
        left, bottom, right, top = area.bounds
        for row, y in enumerate(np.arange(bottom + 0.5, top, spacing)):
            across = shapely.LineString([(left, y), (right, y + self.random.normal(0, 0.9) + spacing * (row % 2))])
            for part in shapely.get_parts(area & across):
                if part.length > 1:
                    ends = shapely.get_coordinates(affinity.rotate(part, -degrees, origin=(0, 0)))
                    line = self.wobbly(ends + self.random.normal(0, 0.7, ends.shape), False, 0.2)
                    self.stroke(line, "felt" if tool == "felt" else "crayon", colour, width, 0.72)

    def draw(self, subject):
        for verb, *words in (step.split() for step in subject.strip().replace(";", "\n").splitlines()):
            colour = words.pop() if words[-1][0].isalpha() else None
            numbers = [float(word) for word in words]
            if verb == "eye":
                x, y, radius = numbers
                turns = np.linspace(0, 6 * np.pi, 40)
                self.outline(np.c_[np.cos(turns), np.sin(turns)] * (turns * radius / 19)[:, None] + (x, y))
                continue
            if verb == "oval":
                turns = self.random.uniform(0, 6) + np.linspace(0, 2 * np.pi + self.random.uniform(-0.12, 0.25), 14)
                points = np.c_[np.cos(turns), np.sin(turns)] * numbers[2:] + numbers[:2]
            else:
                points = np.reshape(numbers + numbers[:2] * (verb == "shape"), (-1, 2))
            path = self.wobbly(points, verb in ("oval", "curve", "mouth"))
            if colour and self.style.colouring:
                self.colour_in(path, colour)
            self.outline(path)


def _rgb(colour):
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


_EXTRAS = (
    "line 30 122 31 113 35 119 39 113 40 122; line 46 113 46 122; line 52 122 56 113 60 122; line 53 119 59 119;"
    "oval 96 -20 5 5 gold; line 88 -20 84 -20; line 90 -14 87 -11; line 96 -12 96 -8"
)


def photographed(subject, style, seed=0, size=(1200, 1600)):
    """A JPEG of the page, seen a little from one side, under a lamp and the shadow of the phone."""
    page = Page(style, seed)
    page.draw(subject + f";{_EXTRAS}" * style.extras)
    random, (width, height) = page.random, (1200, 1600)
    margin = 0.07 if style.table else -0.05
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    corners = (margin + square * (1 - 2 * margin) + random.normal(0, 0.03 if style.table else 0.01, (4, 2))) * (
        1200,
        1600,
    )
    rows = []
    for (x, y), (u, v) in zip(corners, square * PAGE, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    perspective = np.linalg.solve(rows, (square * PAGE).ravel())
    sheet = Image.fromarray((page.pixels * 255).astype(np.uint8)).convert("RGBA")
    sheet = sheet.transform((width, height), Image.Transform.PERSPECTIVE, tuple(perspective), Image.Resampling.BILINEAR)

    wood = Image.fromarray(random.normal(1, 0.09, (260, 9)).astype(np.float32)).resize((width, height), Image.BICUBIC)
    table = (np.asarray(wood)[..., None] * _rgb(style.table or style.paper) * 255).clip(0, 255).astype(np.uint8)
    scene = Image.fromarray(table)
    scene.paste("#444", (3, 5), sheet.getchannel("A").point(lambda alpha: alpha // 2))
    scene.paste(sheet, mask=sheet)
    y, x = (axis.astype(np.float32) for axis in np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j])
    lamp = 1 - 0.3 * ((x - random.uniform()) ** 2 + (y - random.uniform(0, 0.5)) ** 2)
    phone = np.maximum(np.abs(x - random.uniform()) - 0.22, random.uniform(0.4, 0.7) - y)
    shade = style.shadow / (1 + np.exp(np.clip(phone * style.shadow_edge, -30, 30)))
    light = (0.92 * lamp)[..., None] * (1 - shade[..., None] * np.float32((1.05, 1, 0.9))) * np.float32((1, 0.97, 0.9))
    pixels = np.asarray(scene.filter(ImageFilter.GaussianBlur(0.9)), np.float32) * light
    pixels += 3 * random.standard_normal((height, width, 1), np.float32)
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).resize(size)
    photo.save(saved := io.BytesIO(), "JPEG", quality=85)
    return saved.getvalue()


STICK_GIRL = """oval 50 20 16 17; eye 44 17 1; eye 56 17 1; mouth 42 25 50 30 58 25; line 50 37 50 68
    line 24 42 50 50 76 42; line 34 98 38 96 50 68 62 96 67 98; curve 40 6 31 12 27 28; curve 60 6 69 12 73 28"""
TADPOLE = """oval 50 32 28 30 orange; oval 39 24 5 5; eye 39 24 1; oval 61 24 5 5; eye 61 24 1; mouth 35 42 50 51 65 42
    line 43 62 42 96 35 97; line 56 62 57 96 65 97; line 22 36 6 28; line 78 36 94 28"""
CAT = """oval 46 30 21 18 darkorange; shape 28 20 27 2 41 12 darkorange; shape 52 12 65 2 64 20 darkorange
    oval 48 72 20 24 darkorange; eye 38 27 1.8; eye 54 27 1.8; mouth 38 37 46 41 54 37; curve 67 80 82 72 84 52
    line 26 33 13 31; line 66 33 80 31"""

# Each subject with how it was drawn. The tracer was tuned on these.
PRACTICE = {
    "stick girl": (STICK_GIRL, Style("pencil", "#6a6a70", extras=True)),
    "tadpole": (TADPOLE, Style("felt", colouring="crayon", table="#c9a36b")),
    "cat": (CAT, Style("crayon", colouring="crayon", shadow=0.4)),
    "princess": (
        """oval 50 26 15 15 peachpuff; shape 38 14 36 0 44 7 50 0 56 7 64 0 62 14 gold
        shape 50 41 26 84 74 84 deeppink
        eye 44 23 1.2; eye 56 23 1.2; mouth 43 31 50 35 57 31; line 45 50 24 56; line 55 50 76 56
        line 44 84 44 99 38 99; line 56 84 56 99 62 99""",
        Style("felt", colouring="felt", table="#e8e6e0", extras=True),
    ),
    "robot": (
        """shape 33 10 67 10 67 36 33 36 skyblue; shape 28 40 72 40 72 76 28 76 gray; line 50 36 50 40; line 50 10 50 1
        oval 42 19 3 3; oval 58 19 3 3; mouth 41 29 59 29; line 28 48 12 60; line 72 48 88 60
        shape 34 76 44 76 44 98 34 98 red; shape 56 76 66 76 66 98 56 98 red""",
        Style("pencil", "#55555c", "crayon", ruled=True),
    ),
    "dinosaur": (
        """shape 52 8 84 6 92 18 86 32 66 34 70 70 66 96 54 96 53 78 44 78 42 96 30 96 30 74 4 56 36 52 48 38 green
        eye 68 15 1.6; mouth 66 24 76 27 88 24; line 50 24 40 22 47 36; line 44 42 32 38 36 52; line 69 48 80 52""",
        Style("felt", colouring="scribble", table=None),
    ),
    "ghost": (
        """curve 20 94 22 40 34 10 50 4 68 12 78 42 80 94; line 20 94 30 84 40 96 50 84 60 96 70 84 79 91
        eye 40 32 3.4; eye 60 32 3.4; oval 50 54 6 8""",
        Style("crayon", "#2848c0", paper="#f7d9e3", shadow=0.35),
    ),
    "rabbit": (
        """oval 40 16 5 16 pink; oval 59 16 5 16 pink; oval 50 44 17 14 tan; oval 50 78 20 20 saddlebrown
        oval 75 84 5 5; eye 43 41 1.2; eye 57 41 1.2; mouth 44 49 50 52 56 49""",
        Style("pencil", "#606066", "crayon", table="#2a2a30", size=0.6),
    ),
    "monster": (
        """oval 50 46 34 34 mediumorchid; shape 26 22 20 2 38 14 yellow; shape 62 14 80 2 74 22 yellow
        eye 38 36 3; eye 62 36 3; mouth 32 56 50 66 68 56; line 38 78 36 97 28 97; line 62 78 64 97 72 97""",
        Style("felt", colouring="felt", table="#9aa7b4", shadow=0.45),
    ),
    "chick": (
        """oval 56 24 18 18 gold; oval 44 60 28 21 gold; shape 73 20 88 26 73 31 darkorange; eye 60 20 1.8
        curve 30 56 42 68 56 58; line 38 81 38 97 31 99; line 52 81 52 97 60 99""",
        Style("crayon", "#e07818", "crayon", table=None, shadow=0.3),
    ),
    "boy": (
        """oval 50 17 14 15 wheat; shape 38 33 62 33 63 62 37 62 royalblue; line 38 37 18 52; line 62 37 82 52
        line 46 62 46 98 39 98; line 54 62 54 98 61 98; eye 45 14 1; eye 55 14 1; mouth 44 22 50 26 56 22
        line 42 4 40 -2; line 50 2 50 -4; line 58 4 60 -2""",
        Style("felt", "#30308a", "scribble", ruled=True, table="#b98d55"),
    ),
    "dog": (
        """oval 24 36 17 16 peru; oval 62 56 27 14 peru; oval 8 30 5 11 saddlebrown; oval 40 27 5 11 saddlebrown
        eye 19 32 1.3; eye 30 32 1.3; mouth 17 42 24 46 32 42; line 46 67 45 88; line 55 70 55 88; line 71 69 72 88
        line 80 66 82 88; curve 87 50 95 42 96 30""",
        Style("felt", colouring="crayon", paper="#f0e2a8", table="#574033"),
    ),
}
