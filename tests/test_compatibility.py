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
from boardgen.kit.manifest import read_manifest
from boardgen.studio.app import create_app
from boardgen.studio.opened import OpenedConfig
from tests.support import FORMAT_1

FIXTURES = Path(__file__).parent / "fixtures"
CONFIGS = ["pond.yaml", "rush.toml"]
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


@pytest.mark.parametrize("name", CONFIGS)
def test_a_format_1_config_means_what_it_meant(name):
    meant = stored(f"format-1/{Path(name).stem}.read.json")
    if "depth" not in (FORMAT_1 / name).read_text(encoding="utf-8"):
        meant["grid"]["depth"] = 1.2  # the one default that has changed: docs/parts.md says how to keep the old one
    assert holds(boardgen.load(FORMAT_1 / name).to_data(), meant)


@pytest.mark.parametrize("name", CONFIGS)
def test_a_format_1_record_replays(name):
    assert boardgen.replay(FORMAT_1 / name, (FORMAT_1 / name).with_suffix(".jsonl")).games == 4


def test_a_format_1_manifest_opens_whole_and_its_kit_can_be_rebuilt(tmp_path):
    shutil.copytree(FORMAT_1 / "kit", tmp_path / "kit")
    manifest = stored("format-1/kit/manifest.json")
    assert holds(read_manifest(tmp_path / "kit"), manifest)
    assert boardgen.loads(json.dumps(manifest["config"]), syntax="json") == boardgen.load(FORMAT_1 / "pond.yaml")
    assert (tmp_path / "kit/lego/rebrickable.csv").exists()
    boardgen.build(FORMAT_1 / "pond.yaml", tmp_path / "kit", only="paper", force=True, seed=1)
    assert not (tmp_path / "kit/lego").exists()
