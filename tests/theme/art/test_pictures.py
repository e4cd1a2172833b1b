"""Pictures as people have them, and those that cannot be used."""

import base64
import socket
import struct
import zlib
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import boardgen
from boardgen.cli.app import run
from boardgen.core.errors import BadValueError
from boardgen.core.theme import File
from boardgen.theme.art import meeples, printable
from boardgen.theme.art.shapes import box, disc, is_dot, polygons
from boardgen.theme.art.tracing import trace
from tests.theme import pictures
from tests.theme.children import PRACTICE, Style, photographed
from tests.theme.pictures import CATS, saved, svg


def traced(text):
    return trace(File("picture.svg", text.encode()))


def on_the_cat(x, y):
    """From the SVG's units to those of a traced drawing."""
    return (x - 57) / 90, (48 - y) / 90


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * name.endswith("jpg")) for name in CATS])
def test_a_drawing_is_the_same_solid_cat_however_it_was_saved(name):
    drawing, cat = trace(File(name, CATS[name]())), traced(pictures.SILHOUETTE).body
    assert (drawing.body & cat).area / (drawing.body | cat).area > 0.84
    for x, y in ((39, 30), (57, 30), (48, 43), (48, 76)):  # eyes, smile and legs
        assert drawing.marks.intersects(disc(*on_the_cat(x, y), 0.04)), (x, y)
    assert drawing.marks.area < 0.1 * drawing.body.area

    figure = meeples.meeple(drawing, 26, 20)
    assert len(polygons(figure.body)) == 1
    assert meeples.stands(figure.body)
    assert len(polygons(figure.marks)) >= 4
    assert figure.marks.buffer(-0.38).buffer(0.45).contains(figure.marks.buffer(-0.05))


def test_the_measure_of_likeness_sees_a_cat_that_is_turned_or_mirrored():
    cat = traced(pictures.SILHOUETTE).body
    for transform in ("rotate(90 50 50)", "rotate(180 50 50)", "matrix(-1 0 0 1 100 0)"):
        other = traced(svg(f'<g transform="{transform}">{pictures.lines()}</g>')).body
        assert (other & cat).area / (other | cat).area < 0.7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "marks"),
    [("stick girl", 3), ("tadpole", 3), ("princess", 4), ("ghost", 3), ("monster", 5)],
)
def test_a_childs_figure_has_its_face_and_none_of_its_colouring_in(name, marks):
    drawing = trace(File("photo.jpg", photographed(*PRACTICE[name], seed=40)))
    figure = meeples.meeple(drawing, 27, 20)
    grooves = sorted(polygons(figure.marks), key=lambda groove: -groove.centroid.y)
    assert 3 <= len(grooves) <= marks
    faces = [
        (one, other, mouth)
        for one, other, mouth in combinations(grooves, 3)
        if is_dot(one) and is_dot(other) and abs(one.centroid.y - other.centroid.y) < 1
    ]
    assert any(
        (one.centroid.x < mouth.centroid.x) != (other.centroid.x < mouth.centroid.x) for one, other, mouth in faces
    )
    assert meeples.stands(figure.body)


def across(shape, share):
    """The widths of what a level line cuts, at a share of the shape's height."""
    left, bottom, right, top = shape.bounds
    level = bottom + share * (top - bottom)
    return [part.area / 0.01 for part in polygons(shape & box(left, level, right, level + 0.01))]


@pytest.mark.slow
def test_a_stick_figure_keeps_her_arms_and_legs_and_steps_off_the_grass():
    subject = "oval 50 24 22 24; line 50 48 50 76; line 30 55 50 58 70 55; line 40 99 50 76 60 99; line -5 99 105 99"
    drawing = trace(File("photo.jpg", photographed(subject, Style())))
    assert drawing.body.bounds[2] < 0.3
    assert len(across(meeples.meeple(drawing, 27, 20).body, 0.12)) == 2
    emblem = printable.flat(drawing.fitted(9.8, 9.8))
    widths = [sum(across(emblem, share / 50)) for share in range(15, 40)]
    arms = next(index for index, width in enumerate(widths) if width > 3)
    assert min(widths[arms:]) < 1.6  # her neck


def test_a_wide_picture_is_raised_on_a_post_and_not_sunk_in_a_slab():
    fish = traced(svg('<ellipse cx="40" cy="50" rx="38" ry="26"/><path d="M70 50L99 26V74Z"/>'))
    assert max(across(meeples.meeple(fish, 27, 20).body, 0.3)) < 8


def test_lettering_in_an_svg_is_drawn():
    assert len(polygons(traced(svg('<text x="5" y="60" font-size="40" font-family="No Such">TOM</text>')).body)) == 3


@pytest.mark.parametrize("width", [0.02, 0.06, 0.3, 0.7])
def test_a_hairline_is_widened_along_its_whole_length(width):
    groove = printable.engraving(box(-10, -10, 10, 10), box(-6, 0, 6, width))
    assert groove.contains(box(-5, width / 2 - 0.39, 5, width / 2 + 0.39))


_PLACE = st.integers(0, 100)
_SHAPES = st.one_of(
    st.builds('<path d="M{} {}L{} {}" stroke="#000" stroke-width="{}"/>'.format, *[_PLACE] * 4, st.integers(1, 9)),
    st.builds('<rect x="{}" y="{}" width="{}" height="{}"/>'.format, *[_PLACE] * 4),
    st.builds('<circle cx="{}" cy="{}" r="{}" fill="{}"/>'.format, *[_PLACE] * 3, st.sampled_from(["#000", "#fff"])),
    st.builds('<path d="M{} {}Q{} {} {} {}Z" fill="none" stroke="#000"/>'.format, *[_PLACE] * 6),
)


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(_SHAPES, min_size=1, max_size=6), st.sampled_from(["none", "white", "teal"]))
def test_any_doodle_stands_in_one_piece_or_is_refused(shapes, ground):
    try:
        drawing = traced(svg(f'<rect width="100" height="100" fill="{ground}"/>' + "".join(shapes)))
    except BadValueError as error:
        assert "blank" in error.cause or (ground != "none" and "no plain ground" in error.cause)
        return
    body = meeples.meeple(drawing, 26, 20).body
    assert len(polygons(body)) == 1
    assert meeples.stands(body)
    assert box(-10.01, 0, 10.01, 26.01).contains(body)
    assert not printable.flat(drawing.fitted(6, 6)).is_empty


def png_that_claims(width, height):
    data = bytearray(saved(Image.new("1", (8, 8))))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def jpeg_that_claims(width, height):
    data = bytearray(saved(Image.new("L", (8, 8)), "JPEG"))
    start = data.index(b"\xff\xc0") + 5
    data[start : start + 4] = struct.pack(">HH", height, width)
    return bytes(data)


def holding(png):
    return svg(f'<image href="data:image/png;base64,{base64.b64encode(png).decode()}"/>').encode()


def doubling(times):
    groups = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(times))
    return svg(f'<defs><circle id="g0" cx="50" cy="50" r="40"/>{groups}</defs><use href="#g{times}"/>').encode()


def specks():
    return svg("".join(f'<circle cx="{n * 3}" cy="{n * 37 % 100}" r=".4"/>' for n in range(30))).encode()


ALL_OVER = "shape -12 -36 112 -36 112 60 -12 60 skyblue; shape -12 60 112 60 112 136 -12 136 green"
UNUSABLE = {
    "white.png": (lambda: saved(Image.new("RGB", (300, 300), "white")), "is blank"),
    "clear.png": (lambda: saved(Image.new("RGBA", (300, 300))), "is blank"),
    "bare-paper.jpg": (lambda: pictures.photo("", (750, 1000)), "is blank"),
    "nothing.svg": (lambda: svg("").encode(), "is blank"),
    "off-the-page.svg": (lambda: svg('<circle cx="500" cy="500" r="9"/>').encode(), "is blank"),
    "specks.svg": (specks, "is blank, but for specks"),
    "empty.png": (lambda: b"", "is damaged"),
    "cut-short.png": (lambda: CATS["on-white.png"]()[:2000], "is damaged"),
    "cut-short.jpg": (lambda: CATS["cmyk.jpg"]()[:4000], "is damaged"),
    "cut-short.svg": (lambda: pictures.INKSCAPE[:700].encode(), "is damaged"),
    "web-page.svg": (lambda: b"<html><body>Not found</body></html>", "cannot be drawn"),
    "cut-short.heic": (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "is damaged"),
    "linked.svg": (lambda: svg('<image href="cat.png" width="99" height="99"/>').encode(), "only links to a picture"),
    "painted-all-over.jpg": (lambda: photographed(ALL_OVER, Style(colouring="felt")), "painted all over"),
    "lawn.jpg": (pictures.busy, "too busy"),
    "huge.png": (lambda: png_that_claims(9000, 9000), "limit of 250 megapixels for a JPEG, or 70 for a PNG or HEIC"),
    "huge.jpg": (lambda: jpeg_that_claims(20000, 20000), "limit of 250 megapixels"),
    "holds-a-huge-png.svg": (lambda: holding(png_that_claims(30000, 30000)), "limit of 89 megapixels"),
    "crowded.svg": (lambda: svg("<g/>" * 20_001).encode(), "limit of 20,000 elements"),
    "doubling.svg": (lambda: doubling(30), "limit of 20,000 elements"),
    "deep.svg": (lambda: svg("<g>" * 3000 + "</g>" * 3000).encode(), "limit of 100 groups"),
}


def config_with(folder, art):
    (folder / "game.yaml").write_text(f"game: hoppy-trails\nplayers:\n  - name: Tom\n  - name: Mia\n    art: {art}\n")
    return folder / "game.yaml"


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_picture_is_refused_with_its_line_and_cause(name, tmp_path, capsys):
    make, cause = UNUSABLE[name]
    (tmp_path / name).write_bytes(make())
    assert run(["show", str(config_with(tmp_path, name))]) == 2
    said, fix = capsys.readouterr().err.splitlines()
    assert all(words in said for words in ("game.yaml, line 5", name, cause))
    assert fix.strip()


@pytest.mark.parametrize(
    ("art", "words"),
    [
        ("mia.jpg", "Did you mean mia.jpeg?"),
        ("rokcet", "Did you mean rocket"),
        ("pet", "Did you mean"),
        ("mia.gif", "Use .svg, .png"),
        ("vast.png", "limit of 100 MB"),
    ],
)
def test_a_wrong_name_is_refused_with_a_way_on(art, words, tmp_path, capsys):
    (tmp_path / "mia.jpeg").touch()
    with (tmp_path / "vast.png").open("wb") as stream:
        stream.truncate(101 * 2**20)
    assert run(["show", str(config_with(tmp_path, art))]) == 2
    said = capsys.readouterr().err
    assert "line 5" in said
    assert words in said


@pytest.mark.slow
def test_the_photo_of_a_200_megapixel_phone_is_read():
    cat = pictures.on("white", pictures.rendered(svg(pictures.lines()))).convert("L")
    assert len(polygons(trace(File("big.jpg", saved(cat.resize((16320, 12240), 0), "JPEG"))).marks)) == 4


DOT = '<circle cx="50" cy="50" r="20"/>'
LINKS = [
    '<image href="{png}" width="100" height="100"/>',
    '<image xmlns:x="http://www.w3.org/1999/xlink" x:href="{svg}" width="100" height="100"/>',
    '<use href="{svg}#all"/>',
    '<filter id="f"><feImage href="{png}"/></filter><rect width="100" height="100" fill="none" filter="url(#f)"/>',
    '<style>@import url("{css}");</style>',
    '<image href="data:image/svg+xml;base64,{nested}" width="100" height="100"/>',
    '<image href="data:image/png;base64,{nested}" width="100" height="100"/>',
]


def linking(link, folder):
    targets = {kind: f"{folder}/other.{kind}" for kind in ("png", "svg", "css")}
    nested = base64.b64encode(svg(LINKS[0].format(**targets)).encode()).decode()
    return svg(DOT + link.format(nested=nested, **targets))


@pytest.mark.parametrize("link", LINKS)
def test_an_svg_reads_no_other_file(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.png").write_bytes(CATS["transparent.png"]())
    (tmp_path / "other.svg").write_text(svg(f'<g id="all">{pictures.lines()}</g>'))
    (tmp_path / "other.css").write_text("circle { display: none }")
    for folder in (tmp_path, tmp_path.as_uri(), "."):
        assert traced(linking(link, folder)) == traced(svg(DOT))


def test_an_svg_keeps_a_picture_that_is_inside_it():
    inside = base64.b64encode(CATS["transparent.png"]()).decode()
    drawing = traced(svg(f'<image href="data:image/png;base64,{inside}" width="100" height="100"/>'))
    assert len(polygons(drawing.marks)) == 4


def test_an_svg_reads_no_entity_from_a_file(tmp_path):
    (tmp_path / "other.xml").write_text(DOT)
    header = f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{(tmp_path / "other.xml").as_uri()}">]>'
    with pytest.raises(BadValueError, match="damaged"):
        traced(header + svg("&other;"))


def test_an_svg_makes_no_connection(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        for link in LINKS:
            (tmp_path / "mia.svg").write_text(f'<!DOCTYPE svg SYSTEM "{address}/svg.dtd">{linking(link, address)}')
            boardgen.show(config_with(tmp_path, "mia.svg"))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
