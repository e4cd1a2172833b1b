"""No request names a path. The page can use only its uploads, and what the maker's own config names."""

import contextlib
import io
import zipfile

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from boardgen.core.errors import InputError
from boardgen.studio.jobs import Jobs
from boardgen.studio.server import add_config_routes
from boardgen.studio.uploads import OpenedConfig
from tests.studio.support import POND

SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1h7v7H4z"/></svg>'


def with_art(name):
    return POND.replace("name: Pip", f'name: Pip, art: "{name}"')


@pytest.fixture
def opened(tmp_path):
    (tmp_path / "art").mkdir()
    for name in ("art/own.svg", "private.svg"):
        (tmp_path / name).write_bytes(SQUARE)
    (tmp_path / "pond.yaml").write_text(with_art("art/own.svg"))
    return OpenedConfig(tmp_path / "pond.yaml")


@pytest.fixture(scope="module")
def jobs():
    with contextlib.closing(Jobs()) as queue:
        yield queue


@pytest.fixture
def http(opened, jobs):
    add_config_routes(app := FastAPI(), opened, jobs)
    return TestClient(app)


def draft(http, text, **rest):
    return http.post("/api/draft", json={"text": text, **rest}).raise_for_status().json()


def upload(http, name, content, **query):
    answer = http.put("/api/files", params={"name": name, **query}, content=content).json()
    return answer["name"], {answer["name"]: answer["digest"]}


def test_only_the_makers_own_text_names_files(http, opened, tmp_path):
    answer = draft(http, with_art("art/own.svg"))
    assert answer["faults"] == [] and str(tmp_path) not in str(answer)
    for name in ("private.svg", tmp_path / "private.svg", "art/../private.svg"):
        assert "cannot be used here" in draft(http, with_art(name))["faults"][0]["cause"]

    http.put("/api/config", json={"text": with_art("private.svg"), "replaces": with_art("art/own.svg")})
    assert opened.to_json()["text"] == with_art("private.svg")
    assert draft(http, with_art("private.svg"))["faults"]


def test_an_upload_gets_a_plain_name_of_its_own(http):
    assert upload(http, "../my/pic:1.svg", SQUARE)[0] == "my-pic-1.svg"
    assert upload(http, "private.svg", SQUARE)[0] == "private.svg"
    assert upload(http, "private.svg", SQUARE + b"\n")[0] == "private-2.svg"
    assert upload(http, "image.svg", SQUARE, taken="image.svg:" + "0" * 64)[0] == "image-2.svg"
    with pytest.raises(InputError, match="no suffix"):
        upload(http, "picture", SQUARE)
    for files in ({"../a.svg": "0" * 64}, {"a.svg": ".."}):
        assert http.post("/api/draft", json={"text": POND, "files": files}).status_code == 422


def test_a_bad_picture_is_a_fault_and_the_board_is_still_drawn(http):
    name, files = upload(http, "blank.svg", b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    answer = draft(http, with_art(name), files=files)
    assert [(fault["key"], fault["line"]) for fault in answer["faults"]] == [("players[1].art", 6)]
    assert answer["sketch"]["typed"]["players[1].art"] == name and answer["sketch"]["board"]["pieces"]


def test_saving_replaces_no_other_file_and_writes_no_empty_text(http, tmp_path):
    name, files = upload(http, "new.svg", SQUARE)
    (tmp_path / name).write_text("made meanwhile")
    before = with_art("art/own.svg")
    for text, words in ((with_art(name), "Another new"), ("", "empty"), ("# nothing\n", "empty")):
        answer = http.put("/api/config", json={"text": text, "replaces": before, "files": files})
        assert answer.is_client_error and words in answer.text
    assert ((tmp_path / name).read_text(), (tmp_path / "pond.yaml").read_text()) == ("made meanwhile", before)


def test_a_download_stands_by_itself(http):
    content = http.post("/api/bundle", json={"text": with_art("art/own.svg"), "name": "pond.yaml"}).content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert archive.read("own.svg") == SQUARE
        assert archive.read("pond.yaml").decode() == with_art("own.svg").replace('"', "")


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_zip_gives_its_config_and_only_the_files_that_it_names(http):
    text = with_art("a/cat.svg").replace("name: Moss", r"name: Moss, art: 'b\cat.svg'") + "theme: my look\n"
    members = {
        "manifest.json": '{"game": "hoppy-trails"}',
        "notes.txt": "Buy milk",
        "source/pond.yaml": text,
        "source/a/cat.svg": SQUARE,
        "source/b/cat.svg": SQUARE.replace(b"H4", b"H2"),
        "source/my look/frog.svg": SQUARE,
        "source/diary.txt": "private",
    }
    opened = http.put("/api/archive", content=zipped(members)).json()
    assert (opened["name"], opened["text"]) == ("pond.yaml", text)
    assert sorted(opened["files"]) == ["a-cat.svg", "b-cat.svg", "my look"]
    answer = draft(http, text, files=opened["files"])
    assert answer["faults"] == []
    assert [player["art"] for player in answer["sketch"]["values"]["players"]] == ["a-cat.svg", "b-cat.svg"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: zipped({"pond.yaml": POND})[:-30], "damaged"),
        (lambda: zipped({"notes.txt": "Buy milk"}), "no config"),
        (lambda: zipped({"pond.yaml": with_art("big.png"), "big.png": bytes(65 << 20)}), "limit of 100 files and 64"),
    ],
    ids=["cut short", "no config", "too large"],
)
def test_a_zip_that_cannot_serve_is_refused_with_the_cause(http, content, words):
    with pytest.raises(InputError, match=words):
        http.put("/api/archive", content=content())
