import contextlib
import time

import psutil
import pytest
from starlette.exceptions import HTTPException

from boardgen.studio.jobs import KEPT_OF_A_KIND, MAX_UNFINISHED, Jobs
from tests.studio import work

PATIENCE = 120


@pytest.fixture(scope="module")
def jobs():
    with contextlib.closing(Jobs(grace_seconds=2)) as queue:
        yield queue


def finished(jobs, task, lane="one"):
    job = jobs.submit("test", lane, task)
    assert job.ended.wait(PATIENCE)
    return job


def under_way(jobs, task):
    job = jobs.submit("test", "one", task)
    while not job.progress[0]:
        assert not job.ended.wait(0.01)
    return job


def test_a_job_gives_its_result_and_files(jobs):
    job = finished(jobs, work.write)
    assert job.to_json()["state"] == "done"
    assert {name: path.read_text() for name, path in job.files.items()} == {"note.txt": "done"}


@pytest.mark.parametrize(
    ("task", "message"), [(work.refuse, "The pond is too wet."), (work.slip, "KeyError"), (work.die, "process stopped")]
)
def test_a_failure_shows_its_message_and_the_next_job_runs(jobs, task, message):
    job = finished(jobs, task)
    assert job.state == "failed" and message in job.to_json()["error"]
    assert finished(jobs, work.write).state == "done"


@pytest.mark.parametrize(("task", "kept"), [(work.count_for_ever, True), (work.hang, False)])
def test_cancelling_costs_the_process_only_if_it_will_not_stop(jobs, task, kept):
    before = finished(jobs, work.write).result
    job = under_way(jobs, task)
    jobs.cancel(job)
    assert (finished(jobs, work.write).result == before) is kept
    assert (job.state, job.result) == ("cancelled", None)


def test_a_long_job_holds_up_no_other_lane(jobs):
    long_job = under_way(jobs, work.count_for_ever)
    assert finished(jobs, work.write, lane="two").state == "done"
    assert long_job.to_json()["progress"] == {"stage": "Counting", "done": 1, "total": None}
    jobs.cancel(long_job)


def test_the_queue_is_bounded(jobs):
    waiting = [jobs.submit("test", "one", work.count_for_ever) for _ in range(MAX_UNFINISHED)]
    with pytest.raises(HTTPException) as refusal:
        jobs.submit("test", "two", work.write)
    assert refusal.value.status_code == 429
    for job in reversed(waiting):
        jobs.cancel(job)
    assert finished(jobs, work.write).state == "done"


def test_old_results_are_dropped_but_not_for_another_kind(jobs):
    kit = jobs.submit("kit", "one", work.write)
    first = finished(jobs, work.write)
    for _ in range(KEPT_OF_A_KIND + 1):
        finished(jobs, work.write)
    with pytest.raises(HTTPException):
        jobs.find(first.to_json()["id"])
    assert not first.folder.exists()
    assert jobs.find(kit.to_json()["id"]).files["note.txt"].exists()


def test_an_idle_lane_gives_up_its_process_and_starts_another(monkeypatch):
    monkeypatch.setattr("boardgen.studio.jobs._IDLE_SECONDS", 0.5)
    with contextlib.closing(Jobs()) as jobs:
        first = finished(jobs, work.write).result["pid"]
        deadline = time.monotonic() + PATIENCE
        while psutil.pid_exists(first):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        job = under_way(jobs, work.count_for_ever)
        jobs.cancel(job)
        assert finished(jobs, work.write).result["pid"] != first
