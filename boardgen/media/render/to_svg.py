"""Figures as SVG, in which text stays text."""

import jinja2

from boardgen.media.render.figure import Figure, Label, Paint, path_of
from boardgen.runtime.resources import bundled
from boardgen.theme.art.fonts import drawable

_JINJA = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
_JINJA.filters.update(drawable=drawable, path=path_of, number=lambda value: f"{round(value, 4) + 0.0:g}")
_JINJA.tests.update(paint=lambda item: isinstance(item, Paint), label=lambda item: isinstance(item, Label))
_TEMPLATE = _JINJA.from_string((bundled("templates") / "paper" / "figure.svg.j2").read_text("utf-8"))


def svg(figure: Figure, title: str = "", *, unit: str | None = None, language: str = "en") -> str:
    """A whole document. With a `unit`, such as `pt`, it has a size; without, it fills whatever holds it."""
    return _TEMPLATE.render(figure=figure, title=title, unit=unit, language=language)
