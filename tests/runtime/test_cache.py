import numpy as np
import pytest
import shapely

from boardgen.runtime import cache
from boardgen.runtime.cache import Memo
from tests.support import cache_store

MEMO = Memo("test", ("version.py",), ("numpy",))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path))
    return tmp_path / "store"


def test_a_result_is_made_once_for_each_key_and_each_code():
    assert [MEMO.remembered("a", lambda: 1), MEMO.remembered("a", lambda: 2), MEMO.remembered("b", lambda: 3)] == [
        1,
        1,
        3,
    ]
    assert Memo("test", ("api.py",), ("numpy",)).get("a") is None


def test_keys_that_print_alike_are_told_apart():
    ring, zeros = shapely.Point(0, 0).buffer(1), np.zeros(5000)
    notched, one = shapely.Polygon(ring.exterior.coords[:-2]), np.eye(1, 5000, 2500)[0]
    assert repr(ring) == repr(notched) and repr(zeros) == repr(one)
    keys = [ring, notched, zeros, one, ("a", "b"), (("a",), "b"), {1: ring}, {1: notched}, 1, "1", b"1"]
    assert len({MEMO.name_of([key]) for key in keys}) == len(keys)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-3] + b"?" + data[-2:]]
)
def test_a_damaged_entry_is_made_again(damage):
    MEMO.put("a", "a long enough value")
    cache_store()[MEMO.name_of("a")] = damage(cache_store()[MEMO.name_of("a")])
    assert MEMO.remembered("a", lambda: "again") == "again" == MEMO.get("a")


def test_an_entry_under_another_name_is_not_believed():
    MEMO.put("a", 1)
    cache_store()[MEMO.name_of("b")] = cache_store()[MEMO.name_of("a")]
    assert MEMO.get("b") is None


def test_a_damaged_index_is_started_afresh(folder):
    folder.mkdir()
    (folder / "cache.db").write_text("not a database" * 100)
    assert MEMO.remembered("a", lambda: 1) == 1 == MEMO.get("a")


def test_a_store_that_cannot_be_written_only_costs_time(folder):
    (folder / "cache.db").mkdir(parents=True)
    assert [MEMO.remembered("a", lambda: 1), MEMO.remembered("a", lambda: 2)] == [1, 2]


def test_the_store_keeps_to_its_size(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3_000_000)
    for number in range(100):
        MEMO.put(number, bytes(100_000))
    assert MEMO.get(0) is None and MEMO.get(99) is not None
    assert sum(path.stat().st_size for path in folder.rglob("*.val")) <= 3_000_000
