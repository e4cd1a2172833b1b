from boardgen.media.printing.plan.board.modules import *  # noqa: F403
