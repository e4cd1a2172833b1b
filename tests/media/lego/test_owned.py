"""A model is designed round a maker's bricks, and stays a sound, readable game."""

from collections import Counter
from itertools import combinations

import pytest

from benchmarks.tubs import seeded_tub
from boardgen.games import game_of
from boardgen.media.lego import exports
from boardgen.media.lego.catalogue import BASEPLATES, BRICKS, PLATES
from boardgen.media.lego.colours import ANY_COLOUR, BLUE, EASY_TO_TELL, GREEN, RED, TAN, WHITE, YELLOW, difference
from boardgen.media.lego.model import Lot, Tub, bounds_of
from boardgen.media.lego.owned.lists import read_owned
from boardgen.media.lego.writer import assemble, designed, warnings_about
from tests.media.lego.layouts import STYLES, any_layout, assembled, assert_sound
from tests.support import USAGE, layout


def stock(game, style):
    return layout(f"game: {game}\nlego: {style}")


def parts_of(config):
    return Counter(Lot(brick.part, brick.colour) for brick in assembled(config).model.bricks)


def assert_exact(assembly, lots):
    """Buy what is missing, take out every brick of the model, and nothing that was bought is left."""
    for lot in assembly.missing:
        assert lot in assembly.model.wanted
    box = Counter(lots) + Counter(assembly.missing)
    for brick in sorted(assembly.model.bricks, key=lambda brick: brick.lot.any_colour):
        will_do = [Lot(brick.part, brick.colour)]
        if brick.lot.any_colour:
            will_do = sorted((lot for lot in box if lot.part is brick.part), key=lambda lot: lot.colour == ANY_COLOUR)
        box[next(lot for lot in will_do if box[lot] > 0)] -= 1
    assert not any(box[lot] for lot in assembly.missing)


@pytest.mark.parametrize("seed", range(50, 54))
@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_a_mixed_tub_leaves_under_a_tenth_to_buy(game, seed):
    config, lots = stock(game, "frugal"), seeded_tub(seed)
    plain, fitted = assembled(config).model, assembled(config, Tub(lots))
    subtracted = sum(Tub(lots).lacks(brick.lot.wanted for brick in plain.bricks).values())
    assert sum(fitted.missing.values()) < len(plain.bricks) / 10 < subtracted
    assert_exact(fitted, lots)
    assert_sound(fitted)


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(8))
def test_any_layout_from_any_tub_is_sound_and_never_costs_more(seed, style):
    config, lots = any_layout(seed, style, longest=8), seeded_tub(seed, size=(60, 400, 3000)[seed % 3])
    fitted = assembled(config, Tub(lots))
    assert_sound(fitted)
    assert_exact(fitted, lots)
    subtracted = Tub(lots).lacks(brick.lot.wanted for brick in assembled(config).model.bricks)
    assert sum(fitted.missing.values()) <= sum(subtracted.values())


@pytest.mark.parametrize("seed", range(4))
def test_tokens_still_feel_the_same_and_seats_and_dots_still_differ(seed):
    assembly = assembled(stock("hoppy-trails", "frugal"), Tub(seeded_tub(seed, size=500)))
    tokens = [model for model in assembly.model.sub_models if model.name.startswith("side")]
    assert len({tuple((brick.part, brick.pose) for brick in token.bricks) for token in tokens}) == 1
    dots = {("flower" in token.title.key, token.bricks[-1].colour) for token in tokens}
    assert len(dots) == 2
    assert difference(*(colour for _, colour in dots)) >= EASY_TO_TELL
    log = next(model for model in assembly.model.sub_models if model.name == "log")
    assert difference(log.bricks[0].colour, log.bricks[-1].colour) >= EASY_TO_TELL
    frogs = [model for model in assembly.model.sub_models if model.piece and model.piece.role == "frog"]
    assert all(bounds_of(one.bricks) != bounds_of(other.bricks) for one, other in combinations(frogs, 2))


@pytest.mark.parametrize("style", STYLES)
def test_whoever_owns_the_model_gets_it_unchanged(style):
    config = stock("frog-rush", style)
    fitted = assembled(config, Tub(parts_of(config)))
    assert fitted.missing == {}
    assert fitted.model.bricks == assembled(config).model.bricks


def test_small_plates_stand_in_for_a_large_one():
    config = stock("frog-rush", "scenic")
    lots = parts_of(config)
    lots[Lot(PLATES[4, 8], TAN)] += 8 * lots.pop(Lot(PLATES[16, 16], TAN))
    fitted = assembled(config, Tub(lots))
    assert fitted.missing == {}
    assert_sound(fitted)


def test_three_plates_stand_in_for_a_brick():
    config = stock("frog-rush", "frugal")
    lots = parts_of(config)
    lots[Lot(PLATES[1, 2], YELLOW)] += 3 * lots.pop(Lot(BRICKS[1, 2], YELLOW))
    fitted = assembled(config, Tub(lots))
    assert fitted.missing == {}
    [frog] = (model for model in fitted.model.sub_models if model.name == "frog-2")
    assert frog.inventory[Lot(PLATES[1, 2], YELLOW)] == 2 * 3 + 1


def test_a_brick_stands_in_for_three_plates():
    config = stock("frog-rush", "scenic")
    fitted = assembled(config, Tub({Lot(BRICKS[2, 2], RED): 3}))
    [rock] = (model for model in fitted.model.sub_models if model.name.startswith("rock-1"))
    assert [brick.lot for brick in rock.bricks] == [Lot(BRICKS[2, 2], RED)]
    assert_sound(fitted)


@pytest.mark.parametrize("named_by_colour", [False, True])
def test_a_player_takes_an_owned_colour_unless_named_after_their_own(named_by_colour):
    config = stock("frog-rush", "frugal")
    lots = Counter()
    for lot, count in parts_of(config).items():
        lots[lot._replace(colour=GREEN) if lot.colour == RED else lot] += count
    fitted = assemble(game_of(config).table(config, USAGE), config.lego, Tub(lots), [0] * named_by_colour)
    assert fitted.pieces.scheme.families == [RED if named_by_colour else GREEN, YELLOW]
    told = [] if named_by_colour else ["In LEGO, Red is Green and not Red: you own more of the parts in that colour."]
    assert list(warnings_about(config, fitted)) == told


def test_the_chequerboard_avoids_the_colour_of_the_maker_s_baseplate():
    lots = {Lot(BASEPLATES[48], WHITE): 1, Lot(PLATES[2, 2], WHITE): 99, Lot(PLATES[2, 2], BLUE): 99}
    assembly = assembled(stock("hoppy-trails", "frugal"), Tub(lots))
    assert assembly.fixed[0].lot == Lot(BASEPLATES[48], WHITE)
    middles = {stand.position[:2] for stand in assembly.stands.values()}
    assert [brick.colour for brick in assembly.fixed if brick.pose.position[:2] in middles] == [BLUE] * 50


@pytest.mark.parametrize(
    ("game", "style", "seed"),
    [("hoppy-trails", "frugal", 1), ("frog-rush", "scenic", 2), ("dino-dash", "frugal", 3), ("draughts", "frugal", 4)],
)
def test_the_bricks_that_were_used_give_the_very_same_model_and_no_other_is_listed(game, style, seed, tmp_path):
    def owning(name):
        lego = stock("frog-rush", style).lego.model_copy(update={"owned": (str(tmp_path / name),)})
        return layout(game).model_copy(update={"lego": lego})

    table = game_of(layout(game)).table(layout(game), USAGE)
    (tmp_path / "all.csv").write_bytes(exports.rebrickable(seeded_tub(seed)))
    (tmp_path / "used.csv").write_bytes(exports.rebrickable(designed(owning("all.csv"), table).pieces.owned))
    first, again = (designed(owning(name), table) for name in ("all.csv", "used.csv"))
    assert exports.ldraw(again.model) == exports.ldraw(first.model)
    assert again.missing == first.missing
    assert read_owned([str(tmp_path / "used.csv")]).total() == len(first.model.bricks) - sum(first.missing.values()) > 0
