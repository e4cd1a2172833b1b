"""What is left to buy on seeded tubs of bricks, beside plain subtraction: `python -m benchmarks.tubs`."""

import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.harness import report
from boardgen.games import game_of
from boardgen.games.loading import loads
from boardgen.media.lego import colours
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, PLATES, TILES, Mould
from boardgen.media.lego.exports import bricklink
from boardgen.media.lego.model import Lot, Tub
from boardgen.media.lego.owned.lists import read_owned
from boardgen.media.lego.writer import assemble, designed, inspected

USAGE = {"straight": 15, "turn": 16, "any": 12, "leap": 17, "flower": 22}
DOZEN = (
    *(colours.BLACK, colours.WHITE, colours.RED, colours.BLUE, colours.YELLOW, colours.GREEN, colours.ORANGE),
    *(
        colours.TAN,
        colours.NAMED["Lime"],
        colours.NAMED["Reddish Brown"],
        colours.LIGHT_BLUISH_GREY,
        colours.DARK_BLUISH_GREY,
    ),
)
_PLAIN = (*BRICKS.values(), *PLATES.values(), *TILES.values())
MIXES: dict[str, dict[Mould, float]] = {
    "mostly small": {part: part.area**-0.7 for part in _PLAIN if part.area <= 48},
    "even, up to 16 studs": {part: 1 for part in _PLAIN if part.area <= 16},
    "even, every size": dict.fromkeys(_PLAIN, 1),
}
"""How likely each part is. Real tubs are mostly small parts; the last mix is as full of 16×16 plates as of 1×2."""
LOTS = 50_000


def seeded_tub(seed: int, mix: str = "mostly small", size: int = 1000) -> Counter[Lot]:
    """Plain bricks, plates and tiles in a dozen colours, and a baseplate."""
    rng = random.Random(seed)
    parts = rng.choices(list(MIXES[mix]), list(MIXES[mix].values()), k=size)
    tub = Counter(Lot(part, rng.choice([each for each in DOZEN if each in part.made_in])) for part in parts)
    return tub + Counter([Lot(BASEPLATES[32], rng.choice((colours.GREEN, colours.BLUE, colours.TAN)))])


def left_to_buy(game: str, style: str, mix: str, seeds: int) -> None:
    layout = loads(f"game: {game}\nlego: {style}")
    table = game_of(layout).table(layout, USAGE)
    bricks = assemble(table, layout.lego).model.bricks
    fitted, subtracted = [], []
    for seed in range(seeds):
        tub = Tub(seeded_tub(seed, mix))
        assembly = inspected(assemble(table, layout.lego, tub, named_by_colour=range(2 * (game == "frog-rush"))))
        fitted.append(sum(assembly.missing.values()) / len(assembly.model.bricks))
        subtracted.append(sum(tub.lacks(brick.lot.wanted for brick in bricks).values()) / len(bricks))
    detail = f"mean {statistics.mean(fitted):.1%}; by plain subtraction, mean {statistics.mean(subtracted):.1%}"
    limit = 10 if style == "frugal" and mix != "even, every size" else None
    report(f"{game}, {style}, {mix}: worst % to buy", 100 * max(fitted), at_most=limit, detail=detail)


def long_list() -> None:
    """The processor time that a long list adds: reading it, and designing round it."""
    rng = random.Random(0)
    lots = [Lot(rng.choice(_PLAIN), rng.choice(colours.COLOURS)) for _ in range(LOTS)]
    texts = {
        "csv": "Part,Color,Quantity\n"
        + "".join(f"{lot.part.rebrickable},{lot.colour.rebrickable},3\n" for lot in lots),
        "xml": f"<INVENTORY>{''.join(bricklink({lot: 3}).decode().splitlines()[1] for lot in lots)}</INVENTORY>",
    }
    texts["xml"] = texts["xml"].replace("MINQTY", "QTY")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, text in texts.items():
            path = Path(folder, f"tub.{suffix}")
            for blank_lines, style in enumerate(("frugal", "scenic")):
                path.write_text(text + "\n" * blank_lines)  # so that it is read afresh
                seconds = []
                for owned in ((), (str(path),)):
                    layout = loads(f"game: hoppy-trails\nlego: {style}")
                    layout = layout.model_copy(update={"lego": layout.lego.model_copy(update={"owned": owned})})
                    table, start = game_of(layout).table(layout, USAGE), time.process_time()
                    read_owned(owned)  # a build also reads them before it starts
                    designed(layout, table)
                    seconds.append(time.process_time() - start)
                report(f"{LOTS:,} lots of {suffix}, {style}: seconds added", seconds[1] - seconds[0], at_most=2)


def main(seeds: int = 20) -> None:
    for game in ("hoppy-trails", "frog-rush"):
        for mix in MIXES:
            left_to_buy(game, "frugal", mix, seeds)
        left_to_buy(game, "scenic", "mostly small", max(seeds // 4, 1))
    long_list()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
