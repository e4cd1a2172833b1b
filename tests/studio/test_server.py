import base64
import io
import json
import signal
import socket
import subprocess
import zipfile

import psutil
import pytest

from boardgen import api
from boardgen.cli.app import run
from boardgen.config.reading import MAX_BYTES
from boardgen.studio.server import MAX_BODY, create_app
from boardgen.studio.uploads import OpenedConfig
from tests.studio.support import BANKS, MOAT, POND, running_studio
from tests.support import CASES

JSON = {"Content-Type": "application/json"}


def test_the_routes():
    assert {
        (method, route.path) for route in create_app(OpenedConfig(), None, 0).routes for method in route.methods
    } == {
        ("GET", "/"),
        ("GET", "/static/{name}"),
        ("GET", "/api/gallery"),
        ("GET", "/api/icons"),
        ("PUT", "/api/archive"),
        ("POST", "/api/draft"),
        ("PUT", "/api/config"),
        ("PUT", "/api/text"),
        ("PUT", "/api/files"),
        ("POST", "/api/bundle"),
        ("POST", "/api/kits"),
        ("POST", "/api/jobs"),
        ("GET", "/api/jobs/{job}"),
        ("DELETE", "/api/jobs/{job}"),
        ("GET", "/api/jobs/{job}/{name}"),
    }


def test_it_listens_on_loopback_alone(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "pond.example"},
        {"Host": "pond.example:{port}"},
        {"Host": "127.0.0.1.pond.example:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://pond.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:{port}.pond.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(studio, headers):
    headers = {name: value.format(port=studio.http.base_url.port) for name, value in headers.items()}
    assert studio.http.post("/api/draft", json={"text": POND}, headers=headers).status_code == 403
    assert studio.http.get("/static/main.js", headers=headers).status_code == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_let_in(studio, name):
    host = f"{name}:{studio.http.base_url.port}"
    response = studio.http.post("/api/draft", json={"text": POND}, headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_form_post_is_refused(studio):
    assert studio.http.post("/api/draft", content=json.dumps({"text": POND})).status_code == 415


def test_bodies_are_held_to_the_config_limits(studio):
    assert studio.http.post("/api/draft", content=b" " * (MAX_BODY + 1), headers=JSON).status_code == 413
    assert studio.http.post("/api/draft", content=iter([b" " * MAX_BODY, b"{}"]), headers=JSON).status_code == 413
    too_long = POND + "#" * MAX_BYTES
    assert "256 KiB" in studio.http.post("/api/draft", json={"text": too_long}).json()["faults"][0]["cause"]
    assert "256 KiB" in studio.http.post("/api/jobs", json={"kind": "build", "text": too_long}).json()["error"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b"[" * 100_000,
        b'{"text": 1}',
        b'{"text": "", "\\ud800": 1}',
        b'{"text": "", "output": "x"}',
    ],
    ids=range(8),
)
@pytest.mark.parametrize("route", ["/api/draft", "/api/jobs"])
def test_a_malformed_body_gets_a_message(studio, route, body):
    response = studio.http.post(route, content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert response.json()["error"]


@pytest.mark.parametrize(
    "path", ["/static/..%2Fpage.html", "/static/%2E%2E", "/static/page.html", "/api/jobs/..%2F..", "/docs"]
)
def test_a_request_names_no_file(studio, path):
    assert studio.http.get(path).status_code == 404


@pytest.mark.parametrize("text", ["\ud800", 'game: frog-rush\n"\\ud800": "\\ud800"'], ids=["raw", "escaped"])
def test_a_broken_character_is_a_fault(studio, text):
    assert studio.http.post("/api/draft", content=json.dumps({"text": text}), headers=JSON).json()["faults"]


def test_a_language_file_is_not_read(studio, tmp_path):
    (tmp_path / "there.yaml").write_text("private words")
    answers = [
        studio.http.post("/api/draft", json={"text": f"{POND}language: {tmp_path / name}\n"}).json()["faults"]
        for name in ("there.yaml", "absent.yaml")
    ]
    assert answers[0] == answers[1] and answers[0][0]["key"] == "language"
    order = {"kind": "rules", "text": f"{POND}language: {tmp_path / 'there.yaml'}\n"}
    assert studio.http.post("/api/jobs", json=order).status_code == 422


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged at line 1"),
        (b'{"name": "some-app"}', "it is not from boardgen"),
        (b'{"boardgen": "9", "format": 99}', "made by a newer boardgen"),
        (b"\x89PNG\xff\xfe", "not JSON"),
    ],
    ids=["empty", "foreign", "newer", "picture"],
)
def test_a_bad_manifest_is_refused_with_its_cause(studio, content, cause):
    kit = {"name": "mine.json", "data": base64.b64encode(content).decode()}
    for route, body in (("kits", kit), ("jobs", {"kind": "build", "text": POND, "have": [kit]})):
        answer = studio.http.post(f"/api/{route}", json=body)
        assert answer.status_code == 422
        assert answer.json()["error"].startswith("mine.json: ") and cause in answer.json()["error"]


def test_a_bundled_config_is_never_saved_over(studio):
    assert studio.http.put("/api/config", json={"text": "", "replaces": ""}).status_code == 409


@pytest.mark.slow
def test_the_config_on_the_command_line(tmp_path):
    path = tmp_path / "mon étang.yaml"
    text = CASES["markup"].replace("Salt", "</script>") + "language: mine.yaml\n"
    path.write_text(text)
    for name in ("mine.yaml", "other.yaml"):
        (tmp_path / name).write_text("")
    with running_studio(path) as studio:
        page = studio.http.get("/").text
        setup = json.loads(page.partition('id="setup">')[2].partition("</script>")[0])
        assert setup["opened"] == {"name": path.name, "text": text, "syntax": "yaml", "linked": True}

        def faults(text):
            return [fault["key"] for fault in studio.http.post("/api/draft", json={"text": text}).json()["faults"]]

        assert faults(text) == []
        assert faults(text.replace("mine", "other")) == ["language"]

        assert studio.http.put("/api/config", json={"text": POND, "replaces": text}).status_code == 200
        assert path.read_text() == POND
        path.write_text("# changed in an editor\n")
        assert studio.http.put("/api/config", json={"text": text, "replaces": POND}).status_code == 409
        assert path.read_text() == "# changed in an editor\n"


def test_a_busy_port_gets_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_missing_config_gets_a_clear_error(capsys, tmp_path):
    assert run(["serve", str(tmp_path / "absent.yaml"), "--port", "0"]) == 2
    assert "no such file" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_its_workers_end_with_it(ending, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with running_studio(stderr=subprocess.PIPE) as studio:
        assert studio.run("playtest", MOAT)["result"]["verdict"] == "unplayable"
        workers = psutil.Process(studio.process.pid).children(recursive=True)
        studio.process.send_signal(ending)
        # The workers share this pipe, so it closes only when the last of them has gone.
        complaints = studio.process.communicate(timeout=60)[1]
    assert workers and "Traceback" not in complaints
    if ending != signal.SIGKILL:
        assert studio.process.returncode == 0
        assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_build_plays_no_game_that_the_verdict_has_played(studio, tmp_path):
    studio.run("playtest", BANKS)
    config = tmp_path / "banks.yaml"
    config.write_text(BANKS.replace("Pip", "Ida") + "title: Mine  # not the text that was judged\n")
    job, stages = studio.start("build", config.read_text(), only=["paper"], force=True), set()
    while job["state"] in ("waiting", "running"):
        job = studio.http.get(f"/api/jobs/{job['id']}").json()
        stages.add(job["progress"]["stage"])

    playing = set()
    api.check(config, progress=lambda stage, *_: playing.add(stage))
    assert playing and not playing & stages
    kit = api.build(config, tmp_path / "kit", only="paper", force=True)
    with zipfile.ZipFile(io.BytesIO(studio.http.get(f"/api/jobs/{job['id']}/kit.zip").content)) as archive:
        assert [name for name in kit.files if archive.read(name) != (kit.folder / name).read_bytes()] == []


@pytest.mark.slow
def test_each_beginning_of_a_game_is_playable_as_it_stands(studio):
    starters = studio.http.get("/api/gallery").json()["starters"]
    verdicts = {game["name"]: studio.run("playtest", game["text"])["result"]["verdict"] for game in starters}
    assert verdicts == dict.fromkeys(("race", "line", "chase"), "playable")


@pytest.mark.slow
def test_a_first_look_plays_fewer_turns_on_a_crowded_board(studio):
    def turns(rows):
        players = f"[{{pieces: {{pawn: [A1:Z{rows}]}}}}, {{pieces: {{pawn: [A{27 - rows}:Z26]}}}}]"
        rules = "pieces: {pawn: {moves: [{step: any, onto: either}]}}\nend: {quiet: 40}"
        job = studio.run("glance", f"game: own\nboard: {{size: 26x26}}\nplayers: {players}\n{rules}")
        return job["result"]["playtest"]["games"] * job["result"]["playtest"]["mean_turns"]

    assert turns(2) < 0.7 * turns(1)
