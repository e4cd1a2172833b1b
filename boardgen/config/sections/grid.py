"""The `grid` keys."""

from typing import Annotated, Any, Self

from pydantic import Field

from boardgen.config.section import Review, Section
from boardgen.config.values import Switch, millimetres

POCKET_WALL = 2.6  # walls never scale with pitch
_DEPTH, _OWNED_DEPTH = 1.2, 2.0


class Grid(Section):
    pitch: Annotated[float, millimetres(20, 60)] = 25.0
    """The distance between the middles of two spaces, in mm."""
    pocket: Annotated[float, millimetres(10, 60)] = Field(default_factory=float)
    """A pocket's width in mm. By default, the pitch less 2.6."""
    depth: Annotated[float, millimetres(0, 10)] = Field(default_factory=lambda: _DEPTH)
    """A pocket's depth in mm; 0 is a flat grid. By default 1.2, or 2 for a grid that you own."""
    floor: Annotated[float, millimetres(0, 5)] | None = None
    """The thickness under a pocket, in mm; 0 is an open lattice. By default 0.8, or 0 in a lean kit."""
    clearance: Annotated[float, millimetres(0, 1)] = 0.2
    """The gap on each side between mating parts, in mm. It never scales with the pitch."""
    joint_clearance: Annotated[float, millimetres(0, 1)] = Field(default_factory=float)
    """The gap in the joints, in mm. By default, the clearance."""
    owned: Switch = False
    """True if you have a grid already: no grid or borders are made, and the trays stand alone."""

    def implied(self) -> dict[str, Any]:
        return {"pocket": round(self.pitch - POCKET_WALL, 4), "joint_clearance": self.clearance}

    def resolved(self, review: Review) -> Self:
        if self.pocket > self.pitch:
            review.refuse(
                ("grid", "pocket"),
                f"a pocket of {self.pocket:g} mm is wider than the pitch of {self.pitch:g} mm",
                "Narrow the pocket, or raise grid.pitch.",
            )
        if self.owned and not self.given("depth"):
            return self.model_copy(update={"depth": _OWNED_DEPTH}).with_implied()
        return self.with_implied()
