"""From a text to a layout, or to all of its faults at once."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from boardgen.config.document import Document, Source
from boardgen.config.model import FORMAT, Layout
from boardgen.config.section import KeyPath, Review, Section, as_spelt, key_name, section_in, value_at
from boardgen.config.values import nearest, read_choice, read_whole, spelling, suggest
from boardgen.core.errors import BadValueError, ConfigError, Fault

_MOST_ROUNDS = 6  # each round mends the keys of one level
_MOST_FAULTS = 50


@dataclass
class Reading:
    """A config, read as far as it goes."""

    source: Source
    document: Document
    faults: list[Fault] = field(default_factory=list)
    layout: Layout | None = None
    """While there are faults it is only fit to draw. None when not even the game can be told."""
    misspelt: dict[KeyPath, str] = field(default_factory=dict)
    """For each key that was meant, the word that was typed."""

    def sound_layout(self) -> Layout:
        if self.faults or self.layout is None:
            raise ConfigError(self.source.label, self.faults)
        return self.layout

    def drawable_layout(self) -> Layout:
        """Faults and all. It raises only where not even the game can be told."""
        return self.layout or self.sound_layout()

    def as_typed(self, path: KeyPath) -> KeyPath:
        return tuple(self.misspelt.get(path[: depth + 1], step) for depth, step in enumerate(path))

    def written(self, path: KeyPath) -> Any:
        """What the text has at this key, or None."""
        return value_at(self.document.data, self.as_typed(path))


class Validation:
    """Sets each bad value aside and goes on, so that one run finds every fault that does not hide behind another."""

    def __init__(self, source: Source, document: Document) -> None:
        self.reading = Reading(source, document, list(document.faults))
        self.data = document.data
        self.bad_paths: list[KeyPath] = []
        self.review = Review()

    def layout(self, layout_type: type[Layout]) -> Layout | None:
        if not (layout := self.validated(layout_type)):
            return None
        bad_keys = [tuple(step for step in path if isinstance(step, str)) for path in self.bad_paths]
        in_doubt = any(_overlap(bad, tuple(key.split("."))) for bad in bad_keys for key in layout.BOARD_KEYS)
        layout = layout.resolved(self.review).with_board_resolved(Review() if in_doubt else self.review)
        self.add_conflicts(self.review)
        return layout

    def without(self, refused: Review, layout: Layout) -> Layout:
        """The layout, less the values that a later check has refused, such as a picture that cannot be drawn."""
        if not refused.conflicts:
            return layout
        self.add_conflicts(refused)
        self.data = _thawed(self.data)
        for conflict in refused.conflicts:
            self.stand_in(conflict.path, None)
        return (self.validated(type(layout)) or layout).resolved(Review()).with_board_resolved(Review())

    def finished(self, layout: Layout | None, name: str) -> Reading:
        reading = self.reading
        reading.layout = layout and layout.with_origin(name, reading.source, self.review.notes)
        reading.faults = sorted(dict.fromkeys(reading.faults), key=lambda fault: fault.line or 0)
        if len(reading.faults) > _MOST_FAULTS:
            reading.faults[_MOST_FAULTS:] = [Fault("there are more faults below these", "Mend these first.")]
        return reading

    def add_conflicts(self, review: Review) -> None:
        for conflict in review.conflicts:
            if not any(_overlap(conflict.path, bad) for bad in self.bad_paths):
                self.add(conflict.path, conflict.cause, conflict.fix, cells=tuple(map(str, conflict.cells)))

    def add(self, path: KeyPath, cause: str, fix: str, row: int | None = None, cells: tuple[str, ...] = ()) -> None:
        key = key_name(tuple(step if isinstance(step, int) else step[:40] for step in path))
        line = self.reading.document.line_of(self.reading.as_typed(path), row)
        self.reading.faults.append(Fault(cause, fix, line, key, cells))

    def game(self, games: Collection[str]) -> str | None:
        start_with = f"Start with `game: {next(iter(games))}`, or run `boardgen new`."
        if not isinstance(self.data, Mapping):
            self.reading.faults.append(Fault("a config is keys and values, and this is not", start_with, 1))
        elif (version := _format_of(self.data)) > FORMAT:
            self.add(("format",), f"format {version} was made by a newer boardgen", "Upgrade boardgen to open it.")
        elif as_spelt(self.data, "game") is None:
            near = nearest("game", map(str, self.data))
            fix = f"Did you mean game, not {near}?" if near else start_with
            line = self.reading.document.line_of((near or "",)) or 1
            self.reading.faults.append(Fault("the key `game` is missing", fix, line))
        else:
            try:
                return read_choice(value_at(self.data, ("game",)), games)
            except BadValueError as error:
                self.add(("game",), error.cause, error.fix)
        return None

    def validated(self, layout_type: type[Layout]) -> Layout | None:
        for _ in range(_MOST_ROUNDS):
            try:
                return layout_type.model_validate(self.data)
            except ValidationError as failure:
                errors = failure.errors(include_url=False, include_input=False)
            self.data, known = _thawed(self.data), list(self.bad_paths)
            for error in reversed(errors[: _MOST_FAULTS + 1]):  # from the back, so that a list's indices hold
                self.set_aside(error, layout_type, known)
            if len(errors) > _MOST_FAULTS:
                break
        return None

    def set_aside(self, error: ErrorDetails, layout_type: type[Layout], known: list[KeyPath]) -> None:
        path = tuple(step for step in error["loc"] if step != "[key]")
        while isinstance(value_at(self.data, path[:-1]), str) and isinstance(path[-1], str):
            path = path[:-1]  # a section that is given by one word
        cause = error.get("ctx", {}).get("error")
        again = any(bad[: len(path)] == path for bad in known)  # what stood in for a bad value has failed too
        if error["type"] == "extra_forbidden":
            if self.mend_key(path, layout_type):
                return
        elif again or (path[:-1] in known and value_at(self.data, path) == {}):
            cause = None
        elif isinstance(cause, BadValueError):
            self.add(path, cause.cause, cause.fix, cause.row)
        else:
            self.add(path, error["msg"].lower(), "Compare it with what `boardgen new` writes.")
        self.bad_paths.append(path)
        is_item = bool(path) and isinstance(path[-1], int) and _section_at(layout_type, path) and not again
        # An empty section stands in for a bad one, so that the others in its list keep their places.
        usable = cause.usable if isinstance(cause, BadValueError) else None
        self.stand_in(path, {} if is_item and usable is None else usable)

    def stand_in(self, path: KeyPath, value: object) -> None:
        """None takes the key out."""
        while isinstance(value_at(self.data, path[:-1]), str):  # a section or a list that is given as one word
            path, value = path[:-1], None
        holder = value_at(self.data, path[:-1])
        if path and (key := as_spelt(holder, path[-1])) is not None:
            if value is None:
                del holder[key]
            else:
                holder[key] = value

    def mend_key(self, path: KeyPath, layout_type: type[Layout]) -> bool:
        """Report an unknown key. If it is only misspelt, go on with the one that was meant."""
        key, holder = str(path[-1]), value_at(self.data, path[:-1])
        section = _section_at(layout_type, path[:-1]) or layout_type
        if key in section.FOREIGN:
            self.add(path, *section.FOREIGN[key])
            return False
        owner, meant = _owner_of(key, layout_type), nearest(key, section.options())
        self.add(path, "unknown key", f"It belongs under `{owner}`." if owner else suggest(key, section.options()))
        if owner:
            self.bad_paths.append((owner, key))
        elif meant and as_spelt(holder, meant) is None and as_spelt(holder, key) is not None:
            holder[meant] = holder.pop(as_spelt(holder, key))
            self.reading.misspelt[(*path[:-1], meant)] = key
            return True
        return False


def _thawed(data: Any) -> Any:
    """A copy that can be changed, and in which an alias no longer shares its value."""
    if isinstance(data, Mapping):
        return {key: _thawed(value) for key, value in data.items()}
    return [_thawed(item) for item in data] if type(data) in (list, tuple) else data


def _overlap(one: KeyPath, other: KeyPath) -> bool:
    """Whether they are the same key, or one lies within the other."""
    return all(spelling(str(mine)) == spelling(str(theirs)) for mine, theirs in zip(one, other, strict=False))


def _format_of(data: Any) -> int:
    try:
        return read_whole(value_at(data, ("format",)), 0, 10**30)
    except BadValueError:
        return FORMAT  # the key's own check reports it


def _section_at(layout_type: type[Section], path: KeyPath) -> type[Section] | None:
    section: type[Section] | None = layout_type
    keys = (step for step in path if isinstance(step, str))
    for key in keys:
        annotation = section.options().get(key) if section else None
        section = section_in(annotation)
        if get_origin(annotation) is dict:  # the next step is a name of the maker's
            next(keys, None)
    return section


def _owner_of(key: str, layout_type: type[Layout]) -> str | None:
    """The one section that has this key: a sign of a lost indent."""
    sections = {name: section_in(annotation) for name, annotation in layout_type.options().items()}
    owners = [name for name, section in sections.items() if section and key in section.options()]
    return owners[0] if len(owners) == 1 and owners[0] not in ("supply", "palette", "theme") else None
