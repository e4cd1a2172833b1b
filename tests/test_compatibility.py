"""What was released keeps working. Add to the fixtures; never change what is in them."""

import dataclasses
import inspect
import json
import shutil
from pathlib import Path

import pytest
import typer.main

import boardgen
from boardgen.cli.app import make_app
from boardgen.config.edit import Set, edited
from boardgen.games.loading import read
from boardgen.kit.manifest import read_manifest
from boardgen.studio.server import create_app
from boardgen.studio.uploads import OpenedConfig
from tests.support import FORMAT_1, RELEASE_1_1, hashes

FIXTURES = Path(__file__).parent / "fixtures"
CONFIGS = [FORMAT_1 / "pond.yaml", FORMAT_1 / "rush.toml", RELEASE_1_1 / "space.yaml", RELEASE_1_1 / "reeds.toml"]
RESULTS = {
    "Layout": "game title board players rules name notes to_data",
    "Verdict": "verdict findings passes to_json",
    "Finding": "code severity cells message hint to_json",
    "Fault": "cause fix line key cells",
    "Kit": "folder files manifest verdict warnings left_out to_json",
    "Simulation": "seconds to_json",
    "Replay": "games turns to_json",
    "Solution": "win_share to_json",
    "Comparison": "a b to_json",
    "Tuning": "mended layout summary interrupted to_json",
    "Invention": "complete summary contact_sheet interrupted to_json",
    "FitTest": "files grams to_json",
    "Measurement": "pitch pocket depth columns rows to_json",
}


def stored(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def holds(now, released):
    """Whether all that was released is still there. New keys may have joined it."""
    if isinstance(released, dict):
        return all(key in now and holds(now[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(now) == len(released) and all(map(holds, now, released))
    return now == released


def _signature(function):
    def describe(place, parameter):
        default = getattr(parameter.default, "__name__", None) or repr(parameter.default)
        how = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"position {place}"
        return how if parameter.default is parameter.empty else f"{how} = {default}"

    return {
        each.name: describe(place, each) for place, each in enumerate(inspect.signature(function).parameters.values())
    }


def _flags(command):
    positional = [each for each in command.params if each.param_type_name == "argument"]
    flags = {f"position {place}": each for place, each in enumerate(positional)}
    flags |= {
        flag: each for each in command.params if each not in positional for flag in each.opts + each.secondary_opts
    }
    return {flag: "required" if each.required else "optional" for flag, each in flags.items()}


def _fields(document):
    return {key: _fields(value) if isinstance(value, dict) else {} for key, value in document.items()}


def surface():
    exports = {name: getattr(boardgen, name) for name in boardgen.__all__}
    group = typer.main.get_command(make_app())
    pond = FORMAT_1 / "pond.yaml"
    verdict = boardgen.check(pond).to_json()
    for style in ("expert", "casual"):
        verdict["report"][style]["heat"] = {}
    return {
        "exports": {name: _signature(each) if inspect.isfunction(each) else {} for name, each in exports.items()},
        "errors": {name: each.__base__.__name__ for name, each in exports.items() if name.endswith("Error")},
        "commands": {name: _flags(command) for name, command in {"": group, **group.commands}.items()},
        "routes": {
            f"{verb} {route.path}": {} for route in create_app(OpenedConfig(), None, 0).routes for verb in route.methods
        },
        "json": {"check": _fields(verdict), "simulate": _fields(boardgen.simulate(pond, games=1).to_json())},
    }


def test_the_public_surface_is_pinned():
    now, released = surface(), stored("surface.json")
    for area, entries in released.items():
        assert [name for name in entries if not holds(now[area], {name: entries[name]})] == [], f"{area} broke"
    assert now == released, "something new is public: if that is meant, add it to surface.json"


@pytest.mark.parametrize("name", RESULTS)
def test_results_keep_their_documented_attributes(name):
    kind = getattr(boardgen, name)
    fields = (
        {each.name for each in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else set(kind.model_fields)
    )
    assert set(RESULTS[name].split()) <= fields | set(dir(kind))


def read_then(config):
    return stored(config.with_suffix(".read.json"))


@pytest.mark.parametrize("config", [path for path in CONFIGS if path.name != "rush.toml"], ids=lambda path: path.name)
def test_a_released_config_means_what_it_meant(config):
    assert holds(boardgen.load(config).to_data(), read_then(config))


def test_the_changelogs_step_gives_a_first_release_config_its_depth_back():
    config = FORMAT_1 / "rush.toml"
    opened = boardgen.load(config)
    assert (read_then(config)["grid"]["depth"], opened.grid.depth) == (2, 1.2)
    assert "`grid: {depth: 2}`" in (FIXTURES.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    upgraded = read(edited(opened.source, [Set(("grid", "depth"), 2)])).sound_layout()
    assert holds(upgraded.to_data(), read_then(config))


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.name)
def test_a_released_record_replays(config):
    assert boardgen.replay(config, config.with_suffix(".jsonl")).games == 4


@pytest.mark.parametrize("config", [CONFIGS[0], CONFIGS[2]], ids=lambda path: path.parent.name)
def test_a_released_manifest_opens_whole(config):
    manifest = stored(config.parent / "kit/manifest.json")
    assert holds(read_manifest(config.parent / "kit"), manifest)
    assert boardgen.loads(json.dumps(manifest["config"]), syntax="json") == boardgen.load(config)


@pytest.mark.cad
@pytest.mark.parametrize(
    ("config", "to_print"),
    # The first release's modules have other joints, and its square logs miss the corners of these deep pockets.
    [(CONFIGS[0], {"grid", "log"}), (CONFIGS[2], set())],
    ids=["format-1", "release-1.1"],
)
def test_a_released_kit_serves_as_one_that_the_maker_has(config, to_print, tmp_path):
    old = shutil.copytree(config.parent / "kit", tmp_path / "old")
    kit = boardgen.build(config, tmp_path / "new", only="print", have=old, force=True)
    parts = [part for part in kit.manifest["parts"] if part["kind"] in ("grid", "frog", "log")]
    assert {part["kind"] for part in parts} == {"grid", "frog", "log"}
    assert {part["kind"] for part in parts if part["to_print"]} == to_print
    assert hashes(old) == hashes(config.parent / "kit")


def test_a_released_kit_is_not_half_replaced(tmp_path):
    old = shutil.copytree(FORMAT_1 / "kit", tmp_path / "kit")
    with pytest.raises(boardgen.InputError, match="out of date"):
        boardgen.build(FORMAT_1 / "pond.yaml", old, only="paper", force=True)
    assert hashes(old) == hashes(FORMAT_1 / "kit")
