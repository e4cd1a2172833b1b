"""Now in `printing`."""

from boardgen.config.sections.printing import POCKET_WALL as POCKET_WALL
from boardgen.config.sections.printing import Grid as Grid
