"""The compile cache, tried on a tiny kernel so that each compile takes a moment."""

import importlib.util
import threading

import numpy as np
import pytest

from boardgen.engine import cache, verbs

VERBS = """
from boardgen.engine.compiling import kernel

@kernel
def kin(move):
    return move + {}
"""


def entry(move):
    return verbs.kin(move)


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives the kernel's answer for 1, and whether it had to compile or wait."""
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path / "cache"))

    def load(addend, stages=None):
        source, stages = tmp_path / f"verbs_{addend}.py", [] if stages is None else stages
        if not source.exists():
            source.write_text(VERBS.format(addend))
        spec = importlib.util.spec_from_file_location(source.stem, source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(importlib.sys.modules, source.stem, module)
        spec.loader.exec_module(module)
        kernels = cache.load("tiny", module, {entry: (np.int64,)}, [module], lambda stage, *_: stages.append(stage))
        return kernels[entry](1), cache.COMPILING in stages

    return load


def test_only_the_first_run_compiles_and_says_so(load):
    assert [load(1), load(1)] == [(2, True), (2, False)]


def test_other_source_is_never_given_old_code(load):
    assert [load(2), load(3), load(2), load(3)] == [(3, True), (4, True), (3, False), (4, False)]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:900] + b"??" + data[902:]]
)
def test_a_damaged_cache_is_made_again(load, tmp_path, damage):
    load(4)
    (stored,) = tmp_path.glob("cache/engine/*.kernels")
    stored.write_bytes(damage(stored.read_bytes()))
    assert [load(4), load(4)] == [(5, True), (5, False)]


def test_it_works_where_the_cache_cannot_be_written(load, tmp_path):
    load(5)
    for path in list(tmp_path.glob("cache/engine/*")):
        path.unlink()
        path.mkdir()
    assert load(5) == (6, True)


def test_it_works_with_no_cache_folder(load, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert load(6)[0] == 7


def test_of_two_at_once_only_one_compiles(load, monkeypatch):
    load(7)
    compiles, answers, compile_ = [], [], cache._compile
    monkeypatch.setattr(cache, "_compile", lambda *arguments: compiles.append(1) or compile_(*arguments))
    monkeypatch.setattr(cache, "_key", lambda *_: "fresh")
    threads = [threading.Thread(target=lambda: answers.append(load(7)[0])) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (answers, compiles) == ([8, 8], [1])
