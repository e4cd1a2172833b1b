"""Small vector plots, in points. Each reads in black and white: series differ in shape or shade, not only in hue."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import shapely

from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, readable_on
from boardgen.media.render.pdf import shortened, text_width
from boardgen.playtest.statistics import Estimate, Interval, percentile, rounded_together
from boardgen.playtest.wording import figure
from boardgen.theme.art.shapes import box, disc
from boardgen.theme.words.fitting import cut_names

STRONG, SOFT, BAND, GRID, MUTED = "#1D6B4F", "#E8A33D", "#DCEFE3", "#C5D3CC", "#55636B"
SHADES = (STRONG, SOFT, "#3B3F63", "#BFD7EA")

_TEXT = 7.0
_ROW = 16.0
_AXIS = 12.0
_LEGEND = 16.0
_LABELS = 72.0
_VALUES = 26.0
_CHART_LEFT, _CHART_TOP = 24.0, 99.0
_MOST_BARS = 30
_SHOWN_TAIL = 0.98

Scale = Callable[[float], float]


class ShareRow(NamedTuple):
    label: str
    estimate: Estimate
    hollow: bool = False
    band: Interval | None = None
    """Shaded behind the row."""


def share_plot(rows: Sequence[ShareRow], width: float, key: Sequence[str] = ()) -> Figure:
    """A dot on a whisker for each share and its interval. `key` names the solid dots, the hollow ones and the band."""
    x = _scale(0, 1, _LABELS, width - _VALUES)
    top = _AXIS + _ROW * len(rows)
    levels = [top - _ROW * (index + 0.5) for index in range(len(rows))]
    items: list[Item] = [
        Paint(box(x(row.band.low), y - _ROW / 2 - 0.1, x(min(row.band.high, 1)), y + _ROW / 2), BAND)
        for row, y in zip(rows, levels, strict=True)
        if row.band
    ]
    items += _grid([(x(tick / 4), f"{tick / 4:.0%}") for tick in range(5)], top)
    named = [row.label for row in rows if row.label]
    cut = dict(zip(named, _cut(named, _LABELS - 5), strict=True))
    for row, y in zip(rows, levels, strict=True):
        items.append(_row_label(cut.get(row.label, ""), y))
        if row.estimate.games:
            low, high = row.estimate.interval()
            items += [_line([(x(low), y), (x(high), y)], INK, 1.1), _dot(x(row.estimate.value), y, row.hollow)]
        items.append(Label(figure(row.estimate) if row.estimate.games else "–", width, y, _TEXT, INK, True, "end"))
    marks = [_dot(0, 0, False), _dot(0, 0, True), Paint(box(-4, -3.5, 4, 3.5), BAND, GRID, 0.4)]
    return _keyed(items, zip(marks, key, strict=False), width, top)


def histogram_plot(series: Mapping[str, Mapping[int, int]], unit: str, width: float) -> Figure:
    """The first series as bars and the second as an outline, each as shares of its own games."""
    least = min(min(counts, default=0) for counts in series.values())
    most = max(percentile(counts, _SHOWN_TAIL) for counts in series.values())
    step = math.ceil((most - least + 1) / _MOST_BARS)
    step += step % 2 if step > 1 else 0  # An odd step would make a comb of games that mostly end on one seat's turn.
    bars = (most - least) // step + 1
    shares = []
    for counts in series.values():
        binned: Counter[int] = Counter()
        for value, games in counts.items():
            binned[(value - least) // step] += games
        shares.append([binned[bar] / max(1, binned.total()) for bar in range(bars)])
    tallest = max(max(heights) for heights in shares) or 1
    x, y = _scale(least - 0.5, least - 0.5 + bars * step, _CHART_LEFT, width), _scale(0, tallest, _AXIS, _CHART_TOP)
    edges = [x(least - 0.5 + bar * step) for bar in range(bars + 1)]
    items = [Paint(box(edges[i] + 0.3, y(0), edges[i + 1] - 0.3, y(v)), STRONG) for i, v in enumerate(shares[0]) if v]
    for heights in shares[1:]:
        outline = [(edge, y(value)) for bar, value in enumerate(heights) for edge in edges[bar : bar + 2]]
        items += [_line(outline, WHITE, 2.2), _line(outline, SOFT, 1.3)]
    across = {x(tick): str(tick) for tick in _ticks(least, most, 7)}
    up = {y(tick / 100): f"{tick}%" for tick in _ticks(0, tallest * 100, 4)}
    key = zip((_swatch(STRONG), _line([(-4, 0), (4, 0)], SOFT, 1.3)), series, strict=False)
    return _keyed([*_axes(f"games, by {unit}", across, up, width), *items], key, width, _CHART_TOP)


def stacked_plot(rows: Mapping[str, Sequence[float]], parts: Sequence[str], width: float) -> Figure:
    """A bar for each row, split into shares that sum to 1."""
    row_height, left = _ROW * 1.4, 36
    x, top = _scale(0, 1, left, width), row_height * len(rows)
    items: list[Item] = []
    for index, (label, shares) in enumerate(rows.items()):
        y, start = top - row_height * (index + 0.5), 0.0
        items.append(Label(label, left - 5, y, _TEXT, anchor="end"))
        for share, percent, shade in zip(shares, rounded_together(shares), SHADES, strict=False):
            if share:
                items.append(Paint(box(x(start), y - _ROW / 2, x(start + share), y + _ROW / 2), shade))
            if x(share) - x(0) > 3 * _TEXT:
                items.append(Label(f"{percent}%", x(start + share / 2), y, _TEXT, readable_on(shade), True))
            start += share
    return _keyed(items, zip(map(_swatch, SHADES), parts, strict=False), width, top)


def count_plot(rows: Mapping[str, tuple[int, int]], key: tuple[str, str], width: float) -> Figure:
    """For each row, a lesser count as a dark bar over a greater one, which is written out."""
    most = max(1, *map(max, rows.values()))
    x, top = _scale(0, most, _LABELS, width - _VALUES), _AXIS + _ROW * len(rows)
    items = list(_grid([(x(tick), str(tick)) for tick in _ticks(0, most, 6)], top))
    for index, (label, counts) in enumerate(rows.items()):
        y = top - _ROW * (index + 0.5)
        items += [_row_label(label, y), Label(str(counts[1]), width, y, _TEXT, INK, True, "end")]
        bars = zip(reversed(counts), (SOFT, STRONG), strict=True)
        items += [Paint(box(x(0), y - 4, x(count), y + 4), shade) for count, shade in bars if count]
    return _keyed(items, zip(map(_swatch, SHADES), key, strict=False), width, top)


def score_plot(scores: Mapping[str, Sequence[int]], width: float) -> Figure:
    """Each player's score, turn by turn."""
    dashes: tuple[tuple[float, ...], ...] = ((), (4, 2.5), (0.1, 2.5), (6, 2.5, 0.1, 2.5))
    inks = (STRONG, "#C97F10", "#3B3F63", "#3E7CB1")
    turns, most = max(map(len, scores.values())) - 1, max(1, *map(max, scores.values()))
    x, y = _scale(0, turns, _CHART_LEFT, width - 6), _scale(0, most, _AXIS, _CHART_TOP)
    across = {x(tick): str(tick) for tick in _ticks(0, turns, 8)}
    up = {y(tick): str(tick) for tick in _ticks(0, most, 4)}
    items, key = list(_axes("score, by turn", across, up, width - 6)), []
    for name, line, ink, dash in zip(_cut(list(scores), width / 7), scores.values(), inks, dashes, strict=False):
        items.append(_line([(x(turn), y(score)) for turn, score in enumerate(line)], ink, 1.4, dash))
        key.append((_line([(-5, 0), (5, 0)], ink, 1.4, dash), name))
    return _keyed(items, key, width, _CHART_TOP)


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) * (end - start) / ((high - low) or 1)


def _ticks(low: float, high: float, most: int) -> range:
    """Round whole numbers."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


def _line(points: Sequence[tuple[float, float]], colour: str, width: float, dash: tuple[float, ...] = ()) -> Paint:
    return Paint(shapely.LineString(points), stroke=colour, width=width, dash=dash)


def _dot(x: float, y: float, hollow: bool) -> Paint:
    return Paint(disc(x, y, 2.4), WHITE if hollow else STRONG, INK, 0.7)


def _swatch(shade: str) -> Paint:
    return Paint(box(-4, -3.5, 4, 3.5), shade)


def _cut(names: Sequence[str], width: float) -> list[str]:
    return cut_names(names, lambda name: text_width(name, _TEXT) <= width)


def _row_label(text: str, y: float) -> Label:
    return Label(shortened(text, _LABELS - 5, _TEXT), _LABELS - 5, y, _TEXT, anchor="end")


def _grid(ticks: Sequence[tuple[float, str]], top: float) -> Iterator[Item]:
    for x, text in ticks:
        yield _line([(x, _AXIS), (x, top)], GRID, 0.4)
        yield Label(text, x, 4, _TEXT, MUTED)


def _axes(title: str, across: Mapping[float, str], up: Mapping[float, str], right: float) -> Iterator[Item]:
    """Each tick is given by its place."""
    yield Label(title, 0, _CHART_TOP + _LEGEND / 2 + 1, _TEXT, MUTED, anchor="start")
    for y, text in up.items():
        yield _line([(_CHART_LEFT, y), (right, y)], GRID, 0.4)
        yield Label(text, _CHART_LEFT - 3, y, _TEXT, MUTED, anchor="end")
    yield from (Label(text, x, 4, _TEXT, MUTED) for x, text in across.items())


def _keyed(plot: Iterable[Item], key: Iterable[tuple[Paint, str]], width: float, top: float) -> Figure:
    """A plot, with the marks that have names above it on the right."""
    items, named = list(plot), [(mark, name) for mark, name in key if name]
    x, y = width, top + _LEGEND / 2 + 1
    for mark, name in reversed(named):
        start = x - text_width(name, _TEXT) - 8
        items += [Label(name, x, y, _TEXT, MUTED, anchor="end"), Figure((mark,)).at(start, y)]
        x = start - 12
    return Figure.of(items, width, top + _LEGEND * bool(named))
