from boardgen.media.printing.plan.sizes import *  # noqa: F403
