"""The earlier name of `KitSpec`, until nothing uses it."""

from boardgen.kit.spec import KitSpec

Edition = KitSpec
