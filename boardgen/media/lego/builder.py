"""Small models, from the drawings of `templates/lego/designs.toml`. An origin is the middle of an underside."""

import tomllib

from boardgen.core.rulebook import Value
from boardgen.core.table import Piece
from boardgen.media.lego.catalogue import BY_NAME, Mould
from boardgen.media.lego.colours import NAMED, NEUTRAL, LegoColour, showing_on
from boardgen.media.lego.model import Brick, Model, Pose, Step
from boardgen.runtime.resources import bundled

CORNERS = ((-1, 1), (1, -1), (1, 1), (-1, -1))
_DRAWINGS = tomllib.loads((bundled("templates") / "lego" / "designs.toml").read_text(encoding="utf-8"))


class Builder:
    """Writes a model down step by step, facing north. `colours` are those that its drawings leave open."""

    def __init__(self, **colours: LegoColour) -> None:
        self.colours = NAMED | colours
        self.steps: list[list[Brick]] = [[]]
        self._has_front = False
        self._top = 0

    def add(
        self, part: Mould, colour: LegoColour, x: float = 0, y: float = 0, level: int | None = None, turns: int = 0,
        *, or_else: tuple[Mould, ...] = (),
    ) -> "Builder":  # fmt: skip
        """With its middle in studs, and its underside in plates or else on the part before.

        Where it was never made in the colour, the first of `or_else` that was will do. Failing that it is pale.
        """
        level = self._top if level is None else level
        pose = Pose.at(x, y, level, turns)
        part = next((other for other in (part, *or_else) if colour in other.made_in), part)
        colour = colour if colour in part.made_in else showing_on(colour).as_(NEUTRAL)
        self.steps[-1].append(Brick(part, colour, pose, tuple((Brick(other, colour, pose),) for other in or_else)))
        self._top = level + part.plates
        return self

    def draw(self, *names: str, at: tuple[float, float] = (0, 0)) -> "Builder":
        """Each drawing carries on the last step. `at` is where the parts go that it gives no place."""
        for drawing in (_DRAWINGS[name] for name in names):
            self._has_front |= drawing.get("has_front", False)
            for number, step in enumerate(drawing["steps"]):
                self.steps += [[]] if number else []
                for parts, colour_name, *places in step:
                    part, *others = (BY_NAME[name] for name in parts.split(" or "))
                    colour = self.colours[colour_name]
                    colour, top = colour.as_(colour.role or drawing.get("role", "")), self._top
                    for place in places or [at]:
                        self._top = top
                        self.add(part, colour, *place, or_else=tuple(others))
        return self

    @property
    def bricks(self) -> list[Brick]:
        return [brick for step in self.steps for brick in step]

    def model(self, name: str, title: Value, piece: Piece | None = None) -> Model:
        return Model(name, title, tuple(Step(tuple(bricks)) for bricks in self.steps), self._has_front, piece)
