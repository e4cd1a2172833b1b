"""Now in `printing`."""

from boardgen.config.sections.printing import KitOptions as KitOptions
