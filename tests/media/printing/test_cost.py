"""The stock kit stays a weekend's printing. `benchmarks.cost` reports every figure."""

import json

import pytest

import boardgen
from boardgen.games.loading import from_data, load

pytestmark = [pytest.mark.cad, pytest.mark.slow]


def within(manifest, **limits):
    return {name: manifest["cost"][name] <= limit for name, limit in limits.items()} == dict.fromkeys(limits, True)


def test_the_default_kit_and_its_trial(built_kit):
    manifest = json.loads((built_kit("hoppy-trails") / "manifest.json").read_text())
    assert within(manifest, grams=300, hours=18, plates=9, swaps=6), manifest["cost"]
    assert {"border", "tray"} <= {part["kind"] for part in manifest["parts"]}
    assert manifest["trial"]["minutes"] < 60


@pytest.mark.parametrize(
    ("keys", "limits"),
    [
        (
            {"printer": {"spools": ["Blue", "Green", "White", "Brown"]}},
            {"grams": 300, "hours": 18, "plates": 6, "swaps": 4},  # one is for the flowers on the logs
        ),
        ({"printer": {"spools": ["Green"]}, "kit": "lean"}, {"grams": 170, "hours": 11, "plates": 3, "swaps": 0}),
    ],
    ids=["four spools", "lean"],
)
def test_the_cheaper_kits(keys, limits, tmp_path):
    manifest = boardgen.build(from_data(load("hoppy-trails").to_data() | keys), tmp_path, only="print").manifest
    assert within(manifest, **limits), manifest["cost"]
