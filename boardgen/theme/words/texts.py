"""The English texts under templates/text/, which are Jinja2 templates, in a theme's words."""

import functools
import json
import re

import jinja2
import jinja2.ext

from boardgen.core.barriers import counted, enclosing_rectangle, listed, some_cells
from boardgen.core.theme import Theme
from boardgen.runtime.resources import bundled
from boardgen.theme.words.nouns import nouns_of, role_of

_CODE_OR_BRACKETS = re.compile(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|\[([\w ]+)\]")


class _Brackets(jinja2.ext.Extension):
    """`[a frog]` is short for `{{ nouns["a frog"] }}`, so that a maker's noun is never read as a template."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        def expanded(found: re.Match[str]) -> str:
            return f'{{{{ nouns["{found[1]}"] }}}}' if found[1] and role_of(found[1]) else found[0]

        return _CODE_OR_BRACKETS.sub(expanded, source)


_JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(bundled("templates") / "text"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    extensions=[_Brackets],
)
_JINJA.filters["quoted"] = functools.partial(json.dumps, ensure_ascii=False)
_JINJA.filters.update({tool.__name__: tool for tool in (counted, listed, some_cells, enclosing_rectangle)})


def text(template: str, theme: Theme | None, /, **values: object) -> str:
    """A whole file. Nothing is escaped."""
    return _JINJA.get_template(template).render(values, nouns=nouns_of(theme))


def sentence(template: str, macro: str, theme: Theme | None, /, *arguments: object, **values: object) -> str:
    """One macro of a file, on one line."""
    module = _JINJA.get_template(template).make_module({"nouns": nouns_of(theme)})
    return re.sub(r"\s*\n\s*", " ", getattr(module, macro)(*arguments, **values)).strip()
