"""Figures as SVG. Text stays text."""

import functools

import jinja2

from boardgen.media.render.figure import Figure, Label, Paint
from boardgen.runtime.resources import bundled
from boardgen.theme.art.fonts import drawable


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("templates") / "paper"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(drawable=drawable, number=lambda value: f"{round(value, 4) + 0.0:g}")
    environment.tests.update(paint=lambda item: isinstance(item, Paint), label=lambda item: isinstance(item, Label))
    return environment.get_template("figure.svg.j2")


def svg(figure: Figure, title: str = "", *, unit: str | None = None, language: str = "en") -> str:
    """A whole document. With a `unit`, such as `pt`, it has a size; without, it fills whatever holds it."""
    return _template().render(figure=figure, title=title, unit=unit, language=language)
