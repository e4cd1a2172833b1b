from boardgen.media.printing.plan.board.cutting import *  # noqa: F403
