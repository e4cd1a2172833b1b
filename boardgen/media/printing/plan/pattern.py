from boardgen.media.printing.plan.board.pattern import *  # noqa: F403
