"""A real Dask cluster of separate processes, on this machine's loopback address."""

import logging
import socket
import sys

import psutil
import pytest

import boardgen
from boardgen.core.errors import InputError, MachineError
from boardgen.lab import cluster
from tests.support import layout

distributed = pytest.importorskip("distributed")

LOPSIDED = "game: hoppy-trails\nboard: {size: 5x5}\nplayers: [{start: A1, home: A5, flowers: 7}, {start: E5, home: E1}]"


def local_cluster(workers):
    return distributed.LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def local():
    boardgen.simulate("hoppy-trails", games=1)  # so that the workers find the rules compiled
    with local_cluster(2) as made:
        yield made


@pytest.mark.slow
def test_tune_and_invent_give_the_same_results_as_on_one_machine(local, tmp_path):
    address = local.scheduler_address
    here, there = (boardgen.tune(layout(LOPSIDED), budget=1800, scheduler=where) for where in (None, address))
    assert here.changes
    assert (there, there.layout) == (here, here.layout)

    for name, where in (("here", None), ("there", address)):
        assert boardgen.invent("hoppy-trails", tmp_path / name, size="7x7", count=1, scheduler=where).complete
    for path in (tmp_path / "here").iterdir():
        assert (tmp_path / "there" / path.name).read_bytes() == path.read_bytes()


@pytest.mark.slow
def test_killing_a_worker_mid_run_changes_no_game(local, tmp_path):
    killed = []

    def kill_a_busy_worker(stage, done, total):
        busy = [worker.name for worker in local.scheduler.workers.values() if worker.processing]
        if done and busy and not killed:
            killed.append((done, total))
            psutil.Process(local.workers[busy[0]].pid).kill()

    options = {"games": 1000, "bots": "expert", "seed": 5}
    there = boardgen.simulate(
        "lily-pool",
        **options,
        record=tmp_path / "there",
        scheduler=local.scheduler_address,
        progress=kill_a_busy_worker,
    )
    here = boardgen.simulate("lily-pool", **options, record=tmp_path / "here")
    ((done, total),) = killed
    assert done < total / 2
    assert any(event["action"] == "remove-worker" for _, event in local.scheduler.get_events("all"))
    assert there.tally == here.tally
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()


def test_a_cluster_with_no_workers_is_an_error_not_a_hang(monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.5)
    with local_cluster(0) as empty, pytest.raises(MachineError, match="no workers"):
        boardgen.simulate("hoppy-trails", scheduler=empty.scheduler_address)


def test_losing_the_scheduler_is_an_error_not_a_hang():
    with local_cluster(1) as doomed:

        def close_it(stage, done, total):
            doomed.close()

        with pytest.raises(MachineError, match="cluster at"):
            boardgen.simulate("hoppy-trails", games=10**9, scheduler=doomed.scheduler_address, progress=close_it)


def test_a_worker_with_another_version_is_refused(local, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    with pytest.raises(MachineError, match="same version"):
        boardgen.simulate("hoppy-trails", scheduler=local.scheduler_address)


def test_a_port_with_no_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(MachineError, match="No Dask scheduler answered"):
            boardgen.simulate("hoppy-trails", scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "carrier-pigeon://127.0.0.1:1"])
def test_an_unreadable_address_is_bad_input(address):
    with pytest.raises(InputError, match="not a scheduler's address"):
        boardgen.simulate("hoppy-trails", scheduler=address)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MachineError, match=r"boardgen\[dask\]"):
        boardgen.simulate("hoppy-trails", scheduler="")
