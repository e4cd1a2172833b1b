"""The compile cache, tried on a tiny kernel so that each compile takes a moment."""

import importlib.util
import subprocess
import sys
import threading

import numpy as np
import pytest

import boardgen
from boardgen.engine import verbs
from boardgen.runtime import compiling
from boardgen.runtime.machine_code import Program
from tests.support import cache_store

VERBS = """
from boardgen.runtime.compiling import kernel

@kernel
def move_group(move):
    return move + {}
"""


def entry(move):
    return verbs.move_group(move)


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
        monkeypatch.setitem(sys.modules, source.stem, module)
        spec.loader.exec_module(module)
        kernels = compiling.load(
            {entry: (np.int64,)}, [module], lambda stage, *_: stages.append(stage), overrides={verbs: module}
        )
        return kernels[entry](1), compiling.COMPILING in stages

    return load


def test_only_the_first_run_compiles_and_says_so(load):
    assert [load(1), load(1)] == [(2, True), (2, False)]


def test_other_source_is_never_given_old_code(load):
    assert [load(2), load(3), load(2), load(3)] == [(3, True), (4, True), (3, False), (4, False)]


def test_damaged_machine_code_is_never_run(load):
    load(4)
    store = cache_store()
    (name,) = store
    store[name] = store[name][:900] + b"??" + store[name][902:]
    assert [load(4), load(4)] == [(5, True), (5, False)]


def test_the_private_names_of_numba_still_do_their_jobs(load):
    """Kernels would still run without these, but slowly."""
    kernel = Program().kernel(lambda first, second: first[0] + second[0], inline=False)
    kernel.compile("(int64[::1], int64[::1])")
    (result,) = kernel.overloads.values()
    assert not result.target_context.enable_nrt
    assert result.fndesc.noalias


def scale(table, factor):
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            table[row, column] *= factor + row


def test_a_kernel_takes_tables_and_fractions_and_refuses_an_array_that_it_would_misread():
    run = compiling.load({scale: ([[np.float32]], np.float64)}, [sys.modules[__name__]])[scale]
    table = np.ones((2, 3), np.float32)
    run(table, 0.5)
    assert table.tolist() == [[0.5] * 3, [1.5] * 3]
    for wrong in (table.T, table[0], table.astype(float)):
        with pytest.raises(TypeError, match="contiguous 2-dimensional array of float32"):
            run(wrong, 0.5)


@pytest.mark.slow
def test_a_run_that_compiles_nothing_does_not_import_numba(tmp_path):
    build = f"boardgen.build('hoppy-trails', {str(tmp_path)!r}, only='lego', workers=1)"
    script = f"import sys, boardgen; {build}; sys.exit('numba' in sys.modules)"
    boardgen.build("hoppy-trails", tmp_path, only="lego")
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_it_works_with_no_cache_folder(load, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert load(6)[0] == 7


def test_of_two_at_once_only_one_compiles(load, monkeypatch):
    load(7)
    cache_store().clear()
    compiles, answers, compile_ = [], [], compiling._compile
    monkeypatch.setattr(compiling, "_compile", lambda *arguments: compiles.append(1) or compile_(*arguments))
    threads = [threading.Thread(target=lambda: answers.append(load(7)[0])) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (answers, compiles) == ([8, 8], [1])
