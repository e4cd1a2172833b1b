from boardgen.media.printing.plan.board.rearranging import joined as joined
