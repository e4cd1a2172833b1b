from boardgen.media.printing.plan.board.lettering import *  # noqa: F403
