"""`marginlab new`, a deck's exports, and a teacher's own learners."""

import io
import shutil
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from learners import LEARNERS
from marginlab.cli import main
from marginlab.experiment.link import from_link
from marginlab.experiment.saved import from_json, to_json
from marginlab.export import decks
from marginlab.export.subject import linked_subject
from marginlab.player.packing import pack
from marginlab.views.snippet import python_snippet
from tests.samples import ROOT
from tests.views.tab import Tab

FIXTURE = str(ROOT / "tests/fixtures/deck-v1.toml")
FADING = (ROOT / "examples/fading.py").read_text("utf-8")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Afterwards, the learners are the bundled ones again."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    bundled = dict(LEARNERS)
    yield
    LEARNERS.clear()
    LEARNERS.update(bundled)


def test_the_starter_exports_and_is_never_overwritten(capsys):
    assert main(["new", "week5"]) == 0 and main(["export", "week5.toml", "a.html"]) == 0
    Path("week5.toml").write_text("mine")
    assert main(["new", "week5.toml"]) == 1 and Path("week5.toml").read_text() == "mine"
    assert "already there" in capsys.readouterr().err


def test_a_deck_with_an_error_writes_nothing_and_is_not_served_if_it_is_no_deck(capsys):
    Path("a.toml").write_text('[[scene]]\nheadline = "H"\nrun = "algo=pa"\nat = 999')
    assert main(["export", "a.toml", "a.html"]) == 1 and not Path("a.html").exists()
    assert "Scene 1, “H”: at: there is no step 999" in capsys.readouterr().err
    assert main(["export", FIXTURE, "a.png"]) == 1
    assert main(["export", FIXTURE, "a.html", "--scene", "slidr"]) == 1
    assert "Did you mean “slider”" in capsys.readouterr().err


def test_one_scene_goes_without_the_others_and_without_its_notes(monkeypatch):
    monkeypatch.setattr(decks, "offline_page", lambda show, _: pack(show).decode("latin-1"))
    assert main(["export", FIXTURE, "all.html", "--notes"]) == 0
    assert main(["export", FIXTURE, "one.html", "--scene", "2"]) == 0
    whole, one = (Path(name).read_text("utf-8") for name in ("all.html", "one.html"))
    for words in ('"notes":"Some', '"text":"notes"', "A race"):
        assert words in whole and words not in one
    assert "Which?" in one


def test_the_handout_has_the_words_the_numbers_and_vector_pictures():
    shutil.copy(ROOT / "examples/probability.svg", ".")
    extra = """[[scene]]
headline = '#panic("run") <b>日本語</b>'
image = "probability.svg"
[files]"""
    Path("a.toml").write_text(Path(FIXTURE).read_text("utf-8").replace("[files]", extra), "utf-8")
    assert main(["export", "a.toml", "a.pdf"]) == 0
    pages = PdfReader(io.BytesIO(Path("a.pdf").read_bytes())).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    tau = 1 / 19  # the first step: a loss of 1, and x = (3, 3, 1)
    for words in (
        "Week 5",
        "Only a headline",
        "✓ that",
        f"{tau:.4g}",
        "Step 1 of 6",
        "日本語",
        "#panic(",
    ):
        assert words in text
    assert "notes" not in text and "weigh and add" in text
    assert [image.image.size for page in pages for image in page.images] == [(4, 3)]


def test_the_handout_draws_the_slides_own_charts_and_each_set_of_points_on_its_own_axes():
    scenes = [
        'run = "algo=pa1&n=10"\nvary = "C"\npanels = ["plane", "sweep", "weights"]',
        'run = ["algo=pa", "algo=pa&standardise=1"]\npoints = [[1000, 0, 1], [3000, 900, -1]]',
        'run = "algo=pa&algo=svm"\npanels = ["scoreboard"]',
    ]
    Path("a.toml").write_text("".join(f'[[scene]]\nheadline = ""\n{each}\n' for each in scenes))
    assert main(["export", "a.toml", "a.pdf"]) == 0
    text = " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)
    for words in (
        "Aggressiveness C",
        "Support vectors",
        "w₁",
        "2000",
        "Held-out error",
    ):
        assert words in text


def test_an_own_learner_is_in_menus_links_decks_and_exports(capsys):
    Path("mine.py").write_text(
        FADING.replace("    def start", "    fade = Number(1.0, slider=(1, 9))\n\n    def start"),
        "utf-8",
    )
    Path("a.toml").write_text(
        '[[scene]]\nheadline = "H"\nrun = "algo=fading_perceptron"\npanels = ["code"]'
    )
    assert main(["export", "a.toml", "a.html"]) == 1  # a deck alone loads no code
    assert main(["export", "a.toml", "a.html", "--learners", "mine.py"]) == 0

    entry = Tab("/?lang=ja").find("algo.0")["options"][0]
    assert (entry["label"], entry["about"][:17]) == ("FadingPerceptron", "Rosenblatt's rule")
    link = "algo=fading_perceptron&eta=2&shuffle=0&passes=1&data=own&points=1_2_-1~2_0_1"
    experiment = from_link(link)
    assert experiment.run().weights[-1].tolist() == [0, -4, -1]
    assert from_json(to_json(experiment).encode()) == experiment
    assert linked_subject(f"{link}&vary=fade").show()["sweep"]["key"] == "fade"
    scope = {}
    exec(python_snippet(linked_subject(link).page).replace("marginlab.show", "id"), scope)
    assert scope["trace"].weights[-1].tolist() == [0, -4, -1]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("self.eta / k", "self.eta / kk", "mine.py, line 17: NameError"),
        ("def start(self):", "def start(self)", "SyntaxError"),
        ("class FadingPerceptron", "class Perceptron", "the key 'perceptron' is taken"),
        ("    def start", "    noise = Number(1.0, slider=(1, 9))\n    def start", "name 'noise'"),
        ("def update(", "def learn(", "has no learner"),
        ("            return tau\n", "", "changes w but returns 0"),
    ],
)
def test_a_faulty_learner_is_told_at_the_start(old, new, words, capsys):
    Path("mine.py").write_text(FADING.replace(old, new), "utf-8")
    assert main(["--learners", "mine.py", "export", "algo=pa", "a.csv"]) == 1
    assert words in capsys.readouterr().err
