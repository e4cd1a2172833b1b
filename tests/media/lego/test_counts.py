import pytest

from boardgen.media.lego import exports
from boardgen.media.lego.counts import count_faults
from tests.media.lego.layouts import assembled
from tests.support import layout


@pytest.mark.parametrize("name", ["board.ldr", "bricklink.xml", "rebrickable.csv"])
def test_a_file_that_lacks_a_line_is_caught(name):
    model = assembled(layout("frog-rush")).model
    files = {
        "board.ldr": exports.ldraw(model),
        "bricklink.xml": exports.bricklink(model.inventory),
        "rebrickable.csv": exports.rebrickable(model.inventory),
    }
    assert count_faults(model, files) == []
    lines = files[name].splitlines(keepends=True)
    del lines[4]
    assert count_faults(model, files | {name: b"".join(lines)}) == [f"the counts in {name} differ from the inventory"]
