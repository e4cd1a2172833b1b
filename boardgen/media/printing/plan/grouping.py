from boardgen.media.printing.plan.board.cells import *  # noqa: F403
