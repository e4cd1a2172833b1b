"""One pass of draw, judge and play in a second browser engine."""

import shutil

import pytest

from tests.studio.firefox import running_firefox
from tests.studio.support import BANKS
from tests.support import need

pytestmark = pytest.mark.browser


def test_draw_judge_and_play(studio, tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox (apt install firefox-esr)")
    config = tmp_path / "banks.yaml"
    config.write_text(BANKS.replace("stork: B3", "stork: A2"))
    with running_firefox(program, tmp_path) as firefox:
        firefox.visit(studio.address, 1280, 590)
        firefox.find("#draw-board [data-cell]")
        firefox.choose_file("#picker", config)
        firefox.drag("#draw-board [data-cell=A2][aria-label*=stork]", "#draw-board [data-cell=B3]")
        firefox.find("#draw-board [data-cell=B3][aria-label*=stork]")
        assert firefox.read("#source-text", "value") == BANKS

        verdict = studio.run("playtest", BANKS)["result"]
        firefox.find(f"#verdict[data-standing={verdict['verdict']}] .shares")
        assert f"{verdict['playtest']['games']:,} expert games" in firefox.read(".shares h3", "textContent")

        firefox.click("#play-tab")
        while firefox.read("#play:is([data-state=yours], [data-state=over])", "dataset.state") == "yours":
            firefox.click("#hint")
            firefox.click("#choices .hinted")
        assert "win" in firefox.read("#turn h2")
        assert firefox.read("#log", "children.length") > 0
        assert firefox.evaluate("document.documentElement.scrollHeight") == 590
        assert firefox.complaints == []
