"""The board: a grid of modules, and round it a bank of borders, with the players' trays and the scenery."""


def __getattr__(name: str) -> object:
    if name not in ("BoardPlan", "cutter_for"):
        raise AttributeError(name)
    from boardgen.media.printing.plan.board import parts

    return getattr(parts, name)
