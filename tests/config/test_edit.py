"""The editor of text, on its own. tests/config/test_rewriting.py has it at work on configs."""

import copy
import itertools
import json
import random
import re
import tomllib
from unittest.mock import Mock

import pytest
from ruamel.yaml import YAML

from boardgen.config.document import Source
from boardgen.config.edit import Insert, Remove, Rename, Set, edited
from boardgen.config.reading import read_document
from boardgen.config.section import values_in
from boardgen.config.writing import to_yaml
from boardgen.games.loading import bundled_names, load, loads

STRICT_READERS = {
    "yaml": lambda text: YAML(typ="safe", pure=True).load(text),
    "toml": tomllib.loads,
    "json": json.loads,
}


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("a: &x 1  # c\nb: *x\n", Set(("a",), 2), "a: &x 2  # c\nb: *x\n"),
        ("a: &x 1\nb: *x\n", Set(("b",), 2), "a: &x 1\nb: 2\n"),
        ("a: &x [1]\nb: *x\n", Remove(("a",)), "b: [1]\n"),
        ("a: &x {k: 1}\nb: *x\n", Set(("b", "k"), 2), "a: &x {k: 1}\nb: {k: 2}\n"),
        ("a: &x {k: 1}\nb: {<<: *x}\n", Set(("b", "k"), 2), "a: &x {k: 1}\nb: {<<: *x, k: 2}\n"),
        ("a: &x\n  - 1\nb: *x\n", Remove(("a", 0)), "a: &x []\nb: *x\n"),
        ("a:   # none\nb: 1\n", Set(("a", "k"), 2), "a:   # none\n  k: 2\nb: 1\n"),
        ("a: {k, j: }\n", Set(("a",), {"k": 1, "j": 2}), "a: {k: 1, j: 2 }\n"),
        ("a:\n-\n- 1", Set(("a", 0, "k"), 2), "a:\n- {k: 2}\n- 1"),
        ("a:\n- k: 1  # c\n  j: 2\n", Remove(("a", 0, "k")), "a:\n-\n  j: 2\n"),
        ("a:\n  # all\n  - 1\n  - 2\n", Remove(("a", 0)), "a:\n  # all\n  - 2\n"),
        ("a:\n  # one\n  - 1\n  # two\n  - 2\n", Remove(("a", 0)), "a:\n  # two\n  - 2\n"),
        ("a:\n  - 1\n  # - 7\n  - 2\n", Remove(("a", 1)), "a:\n  - 1\n  # - 7\n"),
        ("a:\r\n\tk: 1\r\n", Set(("a", "j"), 2), "a:\r\n\tk: 1\r\n\tj: 2\r\n"),
        ("a:\xa0“x: y”\nb: #112233\nc: 1\n", Set(("c",), 2), "a:\xa0“x: y”\nb: #112233\nc: 2\n"),
        ("b: #112233  # mine\n", Set(("b",), "#445566"), 'b: "#445566"  # mine\n'),
        ("```yaml\na: 1\n```\n", Set(("b",), 2), "```yaml\na: 1\nb: 2\n```\n"),
        ("a: 1\na: 2\nb: 3\n", Set(("b",), 4), "a: 1\na: 2\nb: 4\n"),
        ("a: |  # c\n     x\n   y\nb: 1\n", Set(("a",), "  x\nz\n"), "a: |  # c\n     x\n   z\nb: 1\n"),
        ("a: >  # c\n  x\n\nb: 1\n", Set(("a",), "z"), "a: z  # c\n\nb: 1\n"),
        ("# nothing\n", Set(("a",), "No"), '# nothing\na: "No"\n'),
        ("a: 1\n", Set(("a",), "x\u2028y\xa0"), 'a: "x\\u2028y\\u00a0"\n'),
    ],
)
def test_odd_yaml(before, edit, after):
    assert edited(Source(before), [edit]).text == after


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("a.b = 1  # c\nd = 2\n", Set(("a", "k"), 2), "a.b = 1  # c\na.k = 2\nd = 2\n"),
        ("a.b = 1\na.c = 1\nd = 2\n", Remove(("a",)), "d = 2\n"),
        ("[a.b]\nk = 1\n", Set(("a", "j"), 2), "[a]\nj = 2\n\n[a.b]\nk = 1\n"),
        ("g = 1\n[a]\nk = 1\n", Set(("b", "j"), 2), "g = 1\n[a]\nk = 1\n\n[b]\nj = 2\n"),
        ("g = 1\n[a]\nk = 1\n", Set(("h",), "x"), 'g = 1\nh = "x"\n\n[a]\nk = 1\n'),
        ("g = 1\n[[a]]\nk = 1\n", Remove(("a", 0)), "a = []\ng = 1\n"),
        ("t = “x”\nk = 0,2\nb = True\n", Set(("b",), False), "t = “x”\nk = 0,2\nb = false\n"),
        ("m = '''\n  ~~\n'''  # c\n", Set(("m",), "  ~L\n"), "m = '''\n  ~L\n'''  # c\n"),
    ],
)
def test_odd_toml(before, edit, after):
    assert edited(Source(before, "toml"), [edit]).text == after


def test_json_keeps_its_lines_and_comments():
    text = '{\n\t// mine\n\t"a": 1,\n\t"b": 2\n}'
    assert edited(Source(text, "json"), [Remove(("b",))]).text == '{\n\t// mine\n\t"a": 1\n}'


@pytest.mark.parametrize("name", bundled_names())
def test_to_yaml_reads_back(name):
    assert loads(to_yaml(load(name).to_data())) == load(name)


class Typist:
    """Makes data in which every word is its own, and types it in any style, with comments that name their words."""

    def __init__(self, seed, syntax):
        self.chance, self.syntax, self.numbers = random.Random(seed), syntax, itertools.count(100)

    def word(self, letter):
        return f"{letter}{next(self.numbers)}"

    def value(self, depth):
        kind, count = self.chance.choice("wwlmt" if depth else "w"), range(self.chance.randint(1, 3))
        if kind == "w":
            return self.word("v")
        if kind == "m":
            return self.mapping(depth - 1)
        return [self.word("v") if kind == "l" else self.mapping(depth - 1) for _ in count]

    def mapping(self, depth):
        return {self.word("k"): self.value(depth) for _ in range(self.chance.randint(1, 3))}

    def note(self, value):
        return f"  # on {value}" if isinstance(value, str) and self.syntax != "json" else ""

    def key(self, key):
        return {"yaml": f"{key}: ", "toml": f"{key} = ", "json": f'"{key}": '}[self.syntax]

    def flow(self, value, indent=None):
        """On one line, or with an `indent` on several."""
        if isinstance(value, str):
            return value if self.syntax == "yaml" else f'"{value}"'
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        items = [(self.key(key), item) for key, item in value.items()] if opening == "{" else [("", v) for v in value]
        if indent is None or self.chance.random() < 0.3 or (opening, self.syntax) == ("{", "toml"):
            return opening + ", ".join(key + self.flow(item) for key, item in items) + closing
        commas = [","] * (len(items) - 1) + [self.chance.choice(["", ","]) * (self.syntax != "json")]
        lines = (
            f"{indent}  {key}{self.flow(item, indent + '  ')}{comma}{self.note(item)}\n"
            for (key, item), comma in zip(items, commas, strict=True)
        )
        return f"{opening}\n{''.join(lines)}{indent}{closing}"

    def yaml(self, value, indent=""):
        lines = []
        for key, item in value.items() if isinstance(value, dict) else ((None, item) for item in value):
            lead = indent + (f"{key}:" if key else "-")
            if isinstance(item, str) or self.chance.random() < 0.4:
                lines.append(f"{lead} {self.flow(item, indent + ' ')}{self.note(item)}\n")
            elif key:
                flush = isinstance(item, list) and self.chance.random() < 0.5
                lines.append(f"{lead}\n{self.yaml(item, indent + ('' if flush else '  '))}")
            else:
                lines.append(f"{lead} {self.yaml(item, indent + '  ').lstrip()}")
        return "".join(lines)

    def toml(self, table, path=""):
        pairs, tables = "", ""
        for key, item in table.items():
            if isinstance(item, dict) and self.chance.random() < 0.6:
                tables += f"\n[{path}{key}]\n{self.toml(item, f'{path}{key}.')}"
            elif isinstance(item, list) and isinstance(item[0], dict) and self.chance.random() < 0.6:
                tables += "".join(f"\n[[{path}{key}]]\n{self.toml(each, f'{path}{key}.')}" for each in item)
            else:
                pairs += f"{key} = {self.flow(item, '')}{self.note(item)}\n"
        return pairs + tables

    def text(self, data):
        if self.syntax == "json":
            return self.flow(data, "") + "\n"
        return "# top\n" + getattr(self, self.syntax)(data)

    def edit(self, data):
        """An edit, made on `data` too, with the words that it takes away and the keys that lead to them."""
        path, old = self.chance.choice([each for each in values_in(data) if each[0] and each[0] != ("first",)])
        holder = dict(values_in(data))[path[:-1]]
        step, new, action = path[-1], self.value(1), self.chance.choice(["set", "add", "remove", "rename"])
        if isinstance(holder, list):
            new = self.mapping(0) if isinstance(old, dict) else self.word("v")
        if action == "set":
            holder[step] = copy.deepcopy(new)
            return Set(path, new), old
        if action == "remove":
            return Remove(path), holder.pop(step)
        if isinstance(holder, list):
            holder.insert(step := step + self.chance.randrange(2), copy.deepcopy(new))
            return Insert((*path[:-1], step), new), None
        name = self.word("k")
        if action == "rename" and isinstance(old, str):
            holder[name] = holder.pop(step)
            return Rename(path, name), None
        holder[name] = copy.deepcopy(new)
        return Set((*path[:-1], name), new), None


def words(value):
    return set(re.findall(r"[kv][0-9]{3}", str(value)))


def tidy(value):
    """A heading with nothing under it reads as an empty mapping."""
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    return [tidy(item) for item in value] if isinstance(value, list) else value or {}


@pytest.mark.parametrize("syntax", STRICT_READERS)
@pytest.mark.parametrize("first_seed", range(0, 40, 10))
def test_an_edit_does_what_it_says_and_nothing_else(syntax, first_seed):
    for seed in range(first_seed, first_seed + 10):
        check_edits(seed, syntax)


def check_edits(seed, syntax):
    typist = Typist(seed, syntax)
    data = {"first": "kept", **typist.mapping(3), **typist.mapping(2)}
    text = typist.text(data)
    for _ in range(min(4, len(data) - 1)):
        edit, lost = typist.edit(data)
        source = Source(text, syntax)
        node = read_document(source).trail(edit.path)[-1]
        after = edited(source, [edit]).text
        story = f"seed {seed}: {edit}\n{text}\n{after}"
        assert tidy(STRICT_READERS[syntax](after)) == tidy(read_document(Source(after, syntax)).data) == tidy(data), (
            story
        )

        # A line that has a word which stays is unchanged, but for a comma, unless the edit is on that very line.
        own_line = words(text.splitlines()[node.line - 1])
        concerned = (
            words(lost)
            | words(edit.path)
            | (own_line if re.search("[],}]", text.splitlines()[node.line - 1]) else set())
        )
        remaining = iter(line.replace(",", "") for line in after.splitlines())
        for line in text.splitlines():
            shared = isinstance(edit, Insert | Set) and re.search(r"[\[{].*[]}]", line) and words(line) & own_line
            if (words(line) or line == "# top") and not words(line) & concerned and not shared:
                assert line.replace(",", "") in remaining, story

        for word in words(data) & set(re.findall(r"# on (\w+)", text)):
            assert re.search(rf"{word}.*# on {word}\n", after), story
        if isinstance(edit, Remove):
            assert not words(lost) & words(after), story
        # The comment on a value that was changed stays, and is now about the new one.
        text = re.sub(r"(?m)^(.*?)  # on (\w+)$", lambda found: found[0] if found[2] in found[1] else found[1], after)
        if isinstance(edit, Set) and isinstance(lost, str) and f"# on {lost}" in source.text:
            assert f"# on {lost}" in after, story


@pytest.mark.parametrize("syntax", STRICT_READERS)
def test_many_changes_to_a_list_keep_the_comments_of_the_items_that_stay(syntax):
    for seed in range(40):
        typist = Typist(seed, syntax)
        old = [typist.word("v") for _ in range(8)]
        text = typist.text({"first": "kept", "list": old, "last": "kept"})
        new = [word for word in old if typist.chance.random() < 0.7]
        while len(new) == len(old) or typist.chance.random() < 0.7:  # with as many as before, each keeps its place
            new.insert(typist.chance.randint(0, len(new)), typist.word("v"))
        after = edited(Source(text, syntax), [Set(("list",), new)]).text
        assert STRICT_READERS[syntax](after) == {"first": "kept", "list": new, "last": "kept"}
        for word in set(new) & set(re.findall(r"# on (\w+)", text)):
            assert re.search(rf"{word}.*# on {word}\n", after), after


@pytest.mark.parametrize("syntax", ["yaml", "toml"])
def test_a_longer_list_is_not_read_more_often(syntax, monkeypatch):
    def readings(count):
        item, top, bottom = ("  - {}\n", "a:\n", "") if syntax == "yaml" else ('  "{}",\n', "a = [\n", "]\n")
        text = top + "".join(item.format(f"v{index}") for index in range(count)) + bottom
        new = [*(f"v{index}" for index in range(0, count, 2)), *(f"w{index}" for index in range(count))]
        spy = Mock(wraps=read_document)
        monkeypatch.setattr("boardgen.config.edit.editor.read_document", spy)
        assert read_document(edited(Source(text, syntax), [Set(("a",), new)])).data == {"a": new}
        return spy.call_count

    assert readings(100) == readings(10)
