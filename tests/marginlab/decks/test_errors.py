"""Decks that are wrong: each error is named, and nothing is read that should not be."""

import random
from copy import deepcopy

import pytest

from learners import InputError
from marginlab.lecture import limits, slides
from marginlab.lecture.deck import deck_of, document_in, load_deck
from marginlab.lecture.script import BEAT_KEYS, SCENE_KEYS
from marginlab.lecture.slides import slide_of
from marginlab.lecture.staging import whole_show
from marginlab.lecture.writing import editable, to_toml
from marginlab.player.packing import pack
from marginlab.text import catalogue
from tests.samples import ROOT

RUN = {"run": "algo=pa1&n=10&passes=1"}


def refusal(*tables, folder=None, **heading):
    with pytest.raises(InputError) as caught:
        whole_show(deck_of({"scene": [*tables], **heading}, folder), catalogue())
    return str(caught.value)


@pytest.mark.parametrize("on_beat", [False, True], ids=["scene", "beat"])
@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"layer": []}, "no key “layer”. Did you mean “layers”"),
        ({"text": "a"}, "Did you mean “say”"),
        ({"Panels": []}, "Did you mean “panels”"),
        ({"layers": ["boundry"]}, "layers: there is no “boundry”. Did you mean “boundary”"),
        ({"panels": ["arithmatic"]}, "panels: there is no “arithmatic”. Did you mean “arithmetic”"),
        ({"panels": ["zzz"]}, "Use one of: plane,"),
        ({"panels": ["sweep"]}, "panels: the panel “sweep” needs the key “vary”"),
        ({"stats": ["mistake"]}, "stats: there is no “mistake”. Did you mean “mistakes”"),
        ({"points": "freindly"}, "points: there is no “freindly”. Did you mean “friendly”"),
        ({"points": [[1, 2]]}, "points: each point is"),
        ({"points": [[1, 2, 5]]}, "points: "),
        (
            {"run": "algo=percepton"},
            "run (algo): there is no “percepton”. Did you mean “perceptron”",
        ),
        ({"run": "algo=pa1&c=5"}, "run: this run has no parameter “c”. Did you mean “C”"),
        ({"run": "pa"}, "Did you mean “algo=pa”"),
        ({"run": "data=moon"}, "Did you mean “moons”"),
        ({"run": "algo=pa1&C=-1"}, "run (C): this must be a number in (0, inf)"),
        ({"run": "algo=smo&kernel=rfb"}, "Did you mean “rbf”"),
        ({"run": "algo=pa&algo=svm&view=luck"}, "run (view): there is no “luck”"),
        ({"run": "n=20000&passes=100"}, "run: A run of 2,000,000 steps"),
        ({"run": "data=own"}, "run: There are no points"),
        ({"at": 11}, "at: there is no step 11. The last is 10"),
        ({"at": "last"}, "at: a step is a whole number"),
        ({"at": 1.5}, "at: this must be a whole number"),
        ({"ask": 11}, "ask: there is no step 11"),
        ({"then": 11}, "then: there is no step 11"),
        ({"vary": "eta"}, "vary: there is no “eta”"),
        ({"vary": "C", "up_to": 0.0001}, "up_to: this must be at least"),
        ({"up_to": 3}, "up_to: this does nothing without “vary”"),
        ({"zoom": [1, 0, 0, 1]}, "zoom: this is [left, right"),
        ({"without": [11]}, "without: this must be from 1 to 10"),
        ({"choices": ["a", "b"], "answer": 3}, "answer: this must be from 1 to 2"),
        ({"say": {"en": "a", "jp": "b"}}, "say: there is no “jp”"),
        ({"say": 5}, "say: this must be text"),
        (
            {"say": r"$\alpah$"},
            r"say: the formula has an unknown command, \alpah. Did you mean \alpha?",
        ),
        ({"say": r"$\frac{1}{2$"}, "say: this formula cannot be typeset"),
        ({"say": r"half $\frac12"}, "say: a formula stands between two dollar signs"),
        ({"say": "$\tau$"}, "say: double quotes have swallowed a backslash"),
        ({"say": r"$$\text{if $x$}$$"}, "say: the typesetter cannot do this"),
        ({"formula": r"\textcolor{red!50}{x}"}, "formula: the typesetter cannot do this"),
        ({"say": r"\begin{align*} a \end{align*}"}, "say: a formula stands between"),
        ({"ask": 0}, "ask: this must be at least 1"),
        ({"choices": [1, 2]}, "each in quotes"),
        ({"formula": "x^"}, "formula: this formula cannot be typeset"),
        ({"formula": r"\text{日本}"}, "formula: formulas have no letter “日”"),
        ({"formula": r"\newcommand{\a}{x}\a"}, "formula: a formula cannot define commands"),
        ({"formula": "x_1" * 400}, "limit of 1,000 characters"),
        ({"file": "points.csv"}, "file: the deck does not hold the file “points.csv”"),
        ({"image": "a.png", "panels": ["plane"]}, "image: no beat shows this"),
    ],
)
def test_an_error_names_its_scene_its_key_and_the_way_out(keys, words, on_beat):
    table = {"headline": "Mine", **RUN, **({"beat": [{}, keys]} if on_beat else keys)}
    said = refusal({"headline": "Fine"}, table)
    assert said.startswith("Scene 2, “Mine”: ") and words in said


def test_errors_of_a_whole_scene_and_of_the_deck():
    assert "headline: every scene needs one" in refusal({"say": "a"})
    assert "id: scene 1 is already called “a”" in refusal(*[{"id": "a", "headline": ""}] * 2)
    assert "notes: this belongs to the scene" in refusal({"headline": "", "beat": [{"notes": ""}]})
    unseen = {"headline": "", **RUN, "panels": ["code"], "stats": ["gap"]}
    assert "stats: no beat shows this. Add “plane”" in refusal(unseen)
    assert "at: this does nothing without “run”" in refusal({"headline": "", "at": 3})
    assert "beat 2, there is no key" in refusal({"headline": "", "beat": [{}, {"sya": ""}]})
    assert refusal(*[{"headline": "", "x": 1}] * 35).endswith("and 5 more.")
    assert "Did you mean “title”" in refusal({"headline": ""}, titel="a")
    assert "reads up to 2" in refusal({"headline": ""}, version=3)
    assert "at least one scene" in refusal()
    said = refusal({"headline": "A", "x": 1}, {"headline": "B", **RUN, "at": 99})
    assert [line[:7] for line in said.splitlines()] == ["Scene 1", "Scene 2"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'[[scene]]\nheadline = "$\\sum$"', "Line 2 .* single quotes"),
        (b"[[scene]]\nsay = 'Novikoff's'", "Line 2 .* three single quotes"),
        (b"[[scene]]\nsay = '''a\nb\n", "on line 2 is never closed"),
        (b"[[scene]]\nheadline = unquoted", "Line 2 is not valid TOML"),
        ("title = '週'".encode("cp932"), "UTF-8"),
        (b"a = " + b"[" * 9999, "nested|nesting|levels"),
        (b"a" + b".a" * 9999 + b" = 1", "parts"),
        (b"[[scene]]\n" * 201, "201 scenes are past the limit of 200"),
        (b"\n" * 200_001, "200,000 lines"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_deck_says_why(content, words):
    with pytest.raises(InputError, match=words):
        document_in(content)


def test_a_deck_past_the_step_limit_is_refused_before_anything_is_trained(monkeypatch):
    monkeypatch.setattr(slides, "picture_of", lambda *_: pytest.fail("it trained"))
    heavy = [{"headline": "", "run": f"n=2000&passes=100&order={k}"} for k in range(30)]
    assert refusal(*heavy).startswith("Scene 11, “”: run: with this one, the deck's runs are past")


def test_runs_that_choose_their_own_length_count_too(monkeypatch):
    monkeypatch.setattr(slides, "MAX_DECK_STEPS", 100)
    open_ended = {"headline": "", "run": "data=narrow&n=30&until_clean=1"}
    assert "past the limit of 100 steps" in refusal(*[open_ended] * 3)


def test_the_size_limit_counts_the_files_beside_a_deck(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    for name in "ab":
        (tmp_path / name).write_bytes(bytes(600_000))
    assert "at most 1 MB" in refusal(
        *({"headline": "", "image": name} for name in "ab"), folder=tmp_path
    )


def test_a_deck_reads_only_its_own_folder_and_an_uploaded_one_nothing(tmp_path, monkeypatch):
    folder = tmp_path / "week"
    (folder / "data").mkdir(parents=True)
    for path in (tmp_path / "secret.csv", tmp_path / "week2.csv", folder / "data/points.csv"):
        path.write_text("1,2,1\n0,0,-1")
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    (deck := folder / "deck.toml").write_text('[[scene]]\nheadline = ""\nfile = "data/points.csv"')
    monkeypatch.chdir(folder)
    assert not slide_of(load_deck(deck), 0, catalogue())["problems"]
    assert "does not hold" in refusal({"headline": "", "file": "data/points.csv"})
    for name in (
        "../secret.csv",
        "../week2.csv",
        str(tmp_path / "secret.csv"),
        "link.csv",
        "data",
        "\0",
    ):
        for key in ("file", "image"):
            for where in (folder, None):
                said = refusal({"headline": "", key: name}, folder=where)
                assert "is not in the deck" in said or "no file" in said or "does not hold" in said
                assert f"Did you mean “{name}”" not in said
    assert "Did you mean “data/points.csv”" in refusal(
        {"headline": "", "file": "data/pionts.csv"}, folder=folder
    )
    assert "is not a PNG" in refusal({"headline": "", "image": "deck.toml"}, folder=folder)


def test_no_value_of_any_key_gives_more_than_a_message():
    """Whatever is written, its scene is staged or says why not, and the editor can hold it."""
    good = document_in((ROOT / "tests/fixtures/deck-v1.toml").read_bytes())
    values = [
        *("", "end", "a", "$", 0, -1, 2, 10**30, 0.5, float("inf"), float("nan"), True, [], {}),
        *([[]], [1], ["a"], ["a", "b"], [["a"], []], [[1, 2, 1]], [{}], {"en": 1}, {"en": {}}),
        *(["algo=smo", "algo=pa&data=xor"], "algo=kernel_pa", ["mail"], ["hand"], ["table"]),
    ]
    chance = random.Random(0)
    for key in (*SCENE_KEYS, *BEAT_KEYS, "beat"):
        for value in values:
            document = deepcopy(good)
            scene = document["scene"][index := chance.randrange(5)]
            chance.choice([scene, *scene.get("beat", [])])[key] = value
            pack(slide_of(deck_of(document), index, catalogue("ja")))
        assert len(document_in(to_toml(editable(document)[0]).encode())["scene"]) == 5
