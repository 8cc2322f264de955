"""The manual's examples run, and its links lead somewhere.

Each page is tried in a temporary folder of its own, which has the files that its examples name.
"""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

import marginlab
from learners import EVERY_LEARNER
from marginlab import Points
from marginlab.cli import main, parser_for
from marginlab.lecture.deck import KEYS, load_deck
from marginlab.lecture.script import BEAT_KEYS, NAMES, SCENE_KEYS, scenes
from marginlab.lecture.staging import whole_show
from marginlab.shows.runs import describe
from marginlab.text import catalogue
from tests.samples import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
INLINE_CODE = re.compile(r"`([^`]+)`")
# The other commands serve for ever or need the network, so only their arguments are checked.
FINISHING = ("trace", "export", "new", "assign", "mark")


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page, language):
    return [code for kind, code in FENCE.findall(page.read_text("utf-8")) if kind == language]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda p: p.relative_to(ROOT).as_posix())


def each_page_with(language):
    return each_page([page for page in PAGES if blocks(page, language)])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory of a reader who has a clone, and some files of their own."""
    iris = load_iris()
    flowers = [
        (",".join(map(str, row)), name)
        for row, name in zip(iris.data, iris.target_names[iris.target], strict=True)
    ]
    texts = "spam,Win now\nham,See you at six\nspam,Free lunch\nham,Lunch today\n"
    files = {
        "iris.data": "".join(f"{numbers},Iris-{name}\n" for numbers, name in flowers),
        "points.csv": "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n",
        "penguins.csv": "species,bill_length_mm,bill_depth_mm\nAdelie,39,18\nGentoo,46,13\n",
        "hw1_15_train.dat": "0.9 0.1 0.4 0.8\t1\n0.2 0.8 0.6 0.1\t-1\n0.7 0.2 0.3 0.9\t1\n",
        "train.csv": texts,
        "test.csv": texts,
        "class.csv": "Student,ID,SIS Login ID,Section\nAda Byron,11,ada1,A\nAlan Kay,12,alan2,A\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    zipfile.ZipFile(tmp_path / "submissions.zip", "w").close()
    shutil.copy(ROOT / "tests/fixtures/experiment-v1.json", tmp_path / "saved.json")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples/revision.csv", tmp_path)
    monkeypatch.setenv("MARGINLAB_SECRET", "a phrase for the manual's examples")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run_python(page):
    """A page's examples share their variables, as a notebook's cells do."""
    names = {"__name__": "example"}
    for number, code in enumerate(blocks(page, "python")):
        # The arithmetic of a learner is read from its source, so that has to be in a file.
        script = Path(f"example{number}.py").resolve()
        script.write_text(code, "utf-8")
        exec(compile(code, script, "exec"), names)
    return names


@each_page_with("python")
def test_the_python_examples_run(page, folder):
    run_python(page)


def test_the_example_learner_can_be_shown(folder):
    trace = run_python(ROOT / "docs/contributor/add-a-learner.md")["trace"]
    run = describe(trace, catalogue(), Points(trace.X, trace.y))
    assert run["name"] == "FadingPerceptron"
    assert run["workings"]["values"]["tau"].tolist() == [1, 0.5]


def run_command(words):
    arguments = parser_for(words).parse_args(words)
    if not words or words[0] not in FINISHING:
        return
    if getattr(arguments, "more_learners", None):
        # In this process, the file's learners would stay in the registry for every later test.
        subprocess.run([sys.executable, "-m", "marginlab", *words], check=True)
    else:
        assert main(words) == 0, shlex.join(words)


@each_page_with("sh")
def test_the_commands_run(page, folder):
    script = "".join(blocks(page, "sh")).replace("\\\n", "")
    # A table gives whole commands, whereas a sentence may only name one.
    for row in re.findall(r"^\|.*", prose(page), re.MULTILINE):
        script += "".join(f"{code}\n" for code in re.findall(r"`(marginlab \w+ [^`]+)`", row))
    for line in script.splitlines():
        match shlex.split(line.removesuffix("&"), comments=True):
            case ["marginlab", *words]:
                run_command(words)
            case ["echo", content, ">", name]:
                Path(name).write_text(f"{content}\n", "utf-8")
            case ["make", target, *_]:
                assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")


@each_page_with("toml")
def test_the_decks_load_and_every_scene_is_staged(page, folder):
    for code in blocks(page, "toml"):
        (folder / "deck.toml").write_text(code, "utf-8")
        assert whole_show(load_deck(folder / "deck.toml"), catalogue())["scenes"]


@each_page_with("json")
def test_the_saved_experiment_loads(page, folder):
    for code in blocks(page, "json"):
        (folder / "shown.json").write_text(code, "utf-8")
        marginlab.load("shown.json")


def anchors(page):
    """GitHub makes an anchor of a heading by dropping its punctuation and hyphenating its words."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, as its file and its anchor."""
    targets = re.findall(r"\]\((?!https?:|mailto:)([^)]+)\)", INLINE_CODE.sub("", prose(page)))
    parts = (target.partition("#") for target in targets)
    return [((page.parent / name).resolve() if name else page, at) for name, _, at in parts]


@each_page([*PAGES, ROOT / "CHANGELOG.md"])
def test_links_and_anchors_lead_somewhere(page):
    assert [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


@each_page(PAGES)
def test_every_fence_is_closed(page):
    """A stray fence would hide the examples after it from these tests."""
    assert "```" not in prose(page)


def test_each_guide_lists_the_pages_of_its_folder():
    for page in PAGES:
        if page.name != "README.md":
            assert (page.resolve(), "") in links(page.with_name("README.md"))


def test_the_reference_lists_every_learner_and_every_name_of_a_deck():
    algorithms, decks = text_of("programmer/algorithms.md"), text_of("teacher/decks.md")
    assert [key for key in EVERY_LEARNER if f"| `{key}` |" not in algorithms] == []
    names = {*KEYS, *BEAT_KEYS, *SCENE_KEYS, *(name for each in NAMES.values() for name in each)}
    assert {name for name in names if not re.search(rf"`\[*{name}]*`", decks)} == set()
    assert f"{len(scenes())} scenes" in " ".join(text_of("teacher/lectures.md").split())
