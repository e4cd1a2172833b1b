"""One drawing, a cat, saved in the ways that people save drawings."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image, ImageDraw, ImageFilter, ImageOps

# Its tail is on the right and its left ear is the taller, so a turned or mirrored copy is not the same.
OUTLINE = "M28 92C18 70 28 56 36 50C24 42 26 30 28 24L26 4L42 18H54L66 9L68 26C72 36 68 45 60 50C68 58 72 72 70 82"
TAIL = "C80 80 80 66 82 54C92 54 94 92 66 92Z"
FACE = '<circle cx="39" cy="30" r="2.6"/><circle cx="57" cy="30" r="2.6"/>'
SMILE = "M39 39Q48 47 57 39M48 66V86"


def svg(content, size=100):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">{content}</svg>'


def lines(width=2, fill="none", ink="#111", outline=OUTLINE + TAIL):
    pen = f'stroke="{ink}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<g {pen} fill="{ink}"><path d="{outline}" fill="{fill}"/>{FACE}<path d="{SMILE}" fill="none"/></g>'


SILHOUETTE = svg(f'<path d="{OUTLINE}{TAIL}"/>')

INKSCAPE = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- A small drawing on an A4 page -->
<svg width="210mm" height="297mm" viewBox="0 0 210 297" version="1.1" inkscape:version="1.3"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview pagecolor="#ffffff" inkscape:document-units="mm"/>
  <defs><style>.pen {{ fill: none; stroke: #123; stroke-width: 2; stroke-linecap: round }}</style>
    <circle id="eye" cy="30" r="3.6" style="fill:#123"/></defs>
  <g inkscape:groupmode="layer" style="display:none"><rect width="200" height="200"/></g>
  <g inkscape:groupmode="layer" transform="translate(140,60) scale(-0.4,0.4)"><g transform="matrix(-1,0,0,1,100,0)">
    <path style="fill:#f6c87a;stroke:#112233;stroke-width:2" d="{OUTLINE}{TAIL}"/>
    <use xlink:href="#eye" x="39"/><use xlink:href="#eye" x="57"/><path class="pen" d="{SMILE}"/>
  </g></g>
</svg>"""

ICON_SITE = (
    '<svg width="24" height="24" viewBox="0 0 100 100" fill="none" stroke="currentColor" stroke-width="4.5" '
    f'stroke-linecap="round"><path d="M0 0h100v100H0z" stroke="none"/><path d="{OUTLINE}{TAIL}"/>'
    f'<path d="M39 30h.1M57 30h.1{SMILE}"/></svg>'
)

ILLUSTRATOR = f"""<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg"> ]>
<svg xmlns="&ns_svg;" viewBox="0 0 100 100"><title>Kätzchen</title><rect width="100" height="100" fill="#fff"/>
{lines(2, "#e8a33d")}</svg>"""


def rendered(text, side=600):
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(text, width=side, height=side))).convert("RGBA")


def on(colour, image):
    return Image.alpha_composite(Image.new("RGBA", image.size, colour), image).convert("RGB")


def saved(image, kind="PNG", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def photo(drawing=None, size=(1500, 2000), orientation=6, table=False, ruled=False):
    """Blue pen on paper under a lamp, with a soft shadow, grain and a turn that only the EXIF tag undoes."""
    width, height = size
    paper = Image.new("RGBA", size, "#f4efe2")
    if ruled:
        for y in range(0, height, height // 28):
            paper.paste("#c3cfdf", (0, y, width, y + max(height // 900, 1)))
    drawing = rendered(svg(lines(0.9, ink="#20307a") if drawing is None else drawing), int(0.62 * width))
    paper.alpha_composite(drawing, (int(0.2 * width), int(0.25 * height)))
    if table:
        sheet = paper.resize((int(0.8 * width), int(0.8 * height))).rotate(3, expand=True)
        paper = Image.new("RGBA", size, "#5a3d26")
        paper.alpha_composite(sheet, (int(0.07 * width), int(0.07 * height)))
    y, x = np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    light = (1 - 0.35 * x - 0.15 * y) * (1 - 0.3 / (1 + np.exp(-40 * (x + y - 1.1))))
    pixels = np.asarray(paper.convert("RGB").filter(ImageFilter.GaussianBlur(1)), np.float32) * light[..., None]
    pixels += np.random.default_rng(0).normal(0, 3, (height, width, 1))
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(image.rotate({1: 0, 3: 180, 6: 90, 8: 270}[orientation], expand=True), "JPEG", exif=exif, quality=85)


def crayoned():
    """Coloured in with strokes that leave some paper between them."""
    strokes = "".join(f"M{x} 0l-40 100" for x in np.random.default_rng(0).uniform(20, 130, 220))
    clip = f'<clipPath id="cat"><path d="{OUTLINE}{TAIL}"/></clipPath>'
    return f'{clip}<path d="{strokes}" stroke="#f09030" opacity="0.8" clip-path="url(#cat)"/>{lines(1)}'


def sixteen_bit():
    return saved(Image.fromarray(np.asarray(on("white", rendered(svg(lines()))))[..., 0] * np.uint16(257)))


def busy(side=900):
    """Like a photo of a lawn."""
    grain = np.random.default_rng(0).integers(0, 255, (side // 5, side // 5, 3), np.uint8)
    return saved(Image.fromarray(grain).resize((side, side), Image.Resampling.BICUBIC), "JPEG")


def scribbled():
    """The cat, with whiskers and fur that are too close together to print."""
    fur = "".join(f"M34 {y}H62" for y in np.arange(60, 88, 1.6))
    return svg(lines(1.2) + f'<path d="{fur}" stroke="#111" stroke-width="0.5"/>').encode()


def framed(colour, left, top):
    """The photo with a margin or a phone's bars round it, and the time in the corner."""
    image = ImageOps.expand(Image.open(io.BytesIO(photo(size=(600, 800), orientation=1))), (left, top), colour)
    ImageDraw.Draw(image).text((20, 10), "9:41", "grey", font_size=30)
    return saved(image, "JPEG")


def embedding(kind, media):
    data = base64.b64encode(saved(on("white", rendered(svg(lines()))), kind)).decode()
    return svg(f'<image width="100" height="100" href="data:image/{media};base64,{data}"/>').encode()


def moved(transform, content, size=100):
    return svg(f'<g transform="{transform}">{content}</g>', size).encode()


DARK_MODE = "<style>g { stroke: light-dark(rgb(0, 0, 0), #fff) }</style>"
FIXED_WIDTH = re.sub("<(path|circle)", r'<\1 vector-effect="non-scaling-stroke"', lines(40))
BLURRED = '<filter id="soft"><feGaussianBlur stdDeviation="40"/></filter>'
BLURRED += '<circle cx="48" cy="76" r="0.8" filter="url(#soft)"/>' * 300

CATS = {
    "inkscape.svg": INKSCAPE.encode,
    "icon-site.svg": ICON_SITE.encode,
    "illustrator.svg": lambda: ILLUSTRATOR.encode("latin-1"),
    "utf-16.svg": lambda: svg(lines()).encode("utf-16"),
    "white-lines.svg": lambda: svg(lines(ink="#fff")).encode(),
    "on-green.svg": lambda: svg('<rect width="100%" height="100%" fill="#4a5"/>' + lines(2, "#fff")).encode(),
    "laser.svg": lambda: moved("translate(50 90)", lines(0.01), 297),
    "non-scaling.svg": lambda: moved("scale(0.03)", FIXED_WIDTH, 3),
    "dark-mode.svg": lambda: svg(DARK_MODE + lines(2, "#fff")).encode(),
    "off-the-page.svg": lambda: moved("translate(30 -45)", lines(2, "#fff")),
    "blurred.svg": lambda: svg(lines() + BLURRED).encode(),
    "holds-a-jpeg.svg": lambda: embedding("JPEG", "jpg"),
    "holds-a-webp.svg": lambda: embedding("WEBP", "webp"),
    "on-yellow.png": lambda: saved(on("#f4d020", rendered(svg(lines(2, "#fff"))))),
    "on-navy.png": lambda: saved(on("#102050", rendered(svg(lines(2, "#f08020"))))),
    "iphone.heic": (Path(__file__).parent / "cat.heic").read_bytes,
    "no-end-marker.jpg": lambda: photo(size=(600, 800))[:-2],
    "on-a-white-page.jpg": lambda: framed("white", 250, 200),
    "screenshot.jpg": lambda: framed("black", 0, 350),
    "transparent.png": lambda: saved(rendered(svg(lines()))),
    "coloured.png": lambda: saved(rendered(svg(lines(2, "#e8a33d")))),
    "coloured-on-white.png": lambda: saved(on("white", rendered(svg(lines(2, "#e8a33d"))))),
    "black-cat.png": lambda: saved(on("white", rendered(svg(lines(2, "#000", "#fff"))))),
    "on-white.png": lambda: saved(on("white", rendered(svg(lines())))),
    "chalk.png": lambda: saved(on("#20242a", rendered(svg(lines(ink="#fff"))))),
    "palette.png": lambda: saved(rendered(svg(lines())).quantize(8)),
    "16-bit.png": sixteen_bit,
    "small.png": lambda: saved(rendered(svg(lines(3)), 64)),
    "cmyk.jpg": lambda: saved(on("white", rendered(svg(lines()))).convert("CMYK"), "JPEG"),
    "really-a-png.jpg": lambda: saved(on("white", rendered(svg(lines())))),
    "photo.jpg": photo,
    "upside-down.jpg": lambda: photo(orientation=3),
    "on-a-table.jpg": lambda: photo(orientation=8, table=True),
    "ruled-paper.jpg": lambda: photo(ruled=True),
    "pencil.jpg": lambda: photo(lines(0.6, ink="#8a8a8a")),
    "painted.jpg": lambda: photo(lines(1, "#f0b040")),
    "crayoned.jpg": lambda: photo(crayoned()),
    "not-joined-up.jpg": lambda: photo(lines(0.9, outline=OUTLINE + "C80 80 80 66 82 54C92 54 94 92 66 92H32")),
}  # fmt: skip
