"""Decks that are right: what they show, and that they come back whole from a file."""

import io
import json
import os
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageFile, ImageOps, PngImagePlugin

from learners import EVERY_LEARNER, LEARNERS
from marginlab.analysis.separation import is_separable
from marginlab.experiment.link import from_link
from marginlab.lecture import shelf
from marginlab.lecture.deck import deck_of, document_in, load_deck
from marginlab.lecture.images import content_at, image_address
from marginlab.lecture.runs import experiments_of
from marginlab.lecture.script import NAMES, WORD_PANELS, scene_from
from marginlab.lecture.staging import served_outline, whole_show
from marginlab.lecture.typesetting import typeset, typeset_formula
from marginlab.lecture.writing import editable, to_toml
from marginlab.player.packing import pack
from marginlab.shows.experiments import race_show
from marginlab.text import catalogue
from tests.samples import ROOT

FIXTURE = ROOT / "tests/fixtures/deck-v1.toml"
EXAMPLE = ROOT / "examples/logistic-regression.toml"
SELF_CONTAINED = [
    *(FIXTURE, FIXTURE.with_name("chapter-unversioned.toml"), ROOT / "marginlab/cli/starter.toml"),
    *ROOT.glob("marginlab/lecture/decks/*.toml"),
]


def slides(deck, language="en"):
    return whole_show(deck, catalogue(language))["scenes"]


def slide(**keys):
    return slides(deck_of({"scene": [{"headline": "H", **keys}]}))[0]


def test_a_deck_of_version_1_opens_whole():
    bare, own, race, slider, picture = slides(load_deck(FIXTURE))
    assert (bare["id"], bare["beats"][0]["panels"], bare["pictures"][0]["runs"]) == ("1", [], [])

    run = own["pictures"][0]["runs"][0]
    expected = from_link("algo=pa1&C=0.5&shuffle=0&passes=2&data=own&points=3_3_1~4_3_1~1_1_-1")
    assert run["weights"].tolist() == expected.run().weights.tolist()
    assert (run["points"]["axes"], run["points"]["classes"]) == (("left", "up"), ("no", "yes"))
    steps = [(min(each["step"], 6), each["phase"], each.get("answer")) for each in own["beats"]]
    assert steps == [(1, 0, None), (2, 1, None), (3, 0, 1), (2, 0, None), (6, 0, 1)]
    assert own["beats"][4]["zoom"] == {"x": 3, "y": 2, "width": 6, "height": 6}
    assert len(own["pictures"][0]["table"].rows) == 6 and "the label is y" in own["remarks"][1]

    assert race["beats"][0]["panels"] == ["overlay", "scoreboard"]
    assert race["beats"][0]["choices"] == [run["name"] for run in race["pictures"][0]["runs"]]
    assert race["pictures"][0]["runs"][1]["points"]["X"].tolist() == [[1, 2], [0, -1]]
    assert max(map(float, slider["pictures"][0]["sweep"]["stops"])) <= 1
    assert picture["beats"][0]["panels"] == ["table", "image"]
    images = whole_show(load_deck(FIXTURE), catalogue())["images"]
    assert images[picture["images"][0]["id"]].startswith("data:image/png;base64,iVBOR")
    assert [cell["text"] for cell in picture["table"][1]] == ["c", "PA"]
    assert slides(load_deck(FIXTURE), "ja")[1]["headline"].startswith("ステップ幅")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_released_chapter_file_opens_as_the_same_scenes(language):
    chapter = slides(load_deck(FIXTURE.with_name("chapter-unversioned.toml")), language)
    assert [each["id"] for each in chapter] == ["opening", "map", "spam", "by-hand", "online"]
    assert [len(each["beats"]) for each in chapter] == [3, 2, 2, 3, 5]
    assert len(chapter[2]["pictures"][0]["runs"][0]["points"]["y"]) == 14
    old = {"id": "a", "pages": "1", "notes": "", "run": "algo=pa"}
    assert (
        slide(**old)["beats"][0]["layers"] == [] and not slide(run="algo=pa")["beats"][0]["layers"]
    )
    assert slide(run="algo=pa")["beats"][0]["layers"] is None


@pytest.mark.parametrize("path", SELF_CONTAINED, ids=lambda path: path.stem)
def test_the_editor_writes_back_the_deck_that_it_read(path):
    document, errors = editable(document_in(path.read_bytes()))
    written = to_toml(json.loads(json.dumps(document)))
    assert not errors and tomllib.loads(written)["version"] == 2
    again, original = deck_of(document_in(written.encode())), load_deck(path)
    assert replace(again, tables=original.tables, folder=original.folder) == original
    for language in ("en", "ja"):
        scenes = [
            [scene_from(table, language) for table in each.tables] for each in (again, original)
        ]
        assert scenes[0] == scenes[1]


@pytest.mark.parametrize(
    "text",
    ["", "it's \\tau", "\na\\\n", "a\r\nb", "x''" + "'\\", "\\'", '"\x1b\x00\x7f', "日本\\語\t"],
)
def test_any_text_comes_back_from_the_file(text):
    scene = {"headline": text, "beat": [{"say": {"en": text}, "choices": [text]}, {}]}
    written = to_toml({"title": "T", "scene": [scene, scene], "files": {"a b.csv": text}})
    document = document_in(written.encode())
    assert document["scene"] == [scene, scene] and document["files"] == {"a b.csv": text}


def test_a_deck_as_windows_saves_it_is_the_same_deck():
    saved = b"\xef\xbb\xbf" + FIXTURE.read_bytes().replace(b"\n", b"\r\n")
    assert document_in(saved) == document_in(FIXTURE.read_bytes())


def test_one_language_is_enough():
    for headline in ("見出し", {"ja": "見出し"}):
        assert slide(headline=headline)["headline"] == "見出し"


def test_an_address_brings_its_step_and_its_slider():
    staged = slide(run="http://localhost:8501/explore?algo=pa1&n=10&step=7&lang=ja")
    assert (staged["beats"][0]["step"], staged["pictures"][0]["sweep"]["key"]) == (7, "C")
    assert slide(run="algo=pa&step=7", at=2)["beats"][0]["step"] == 2
    assert slide(run="algo=pa&reference=1")["pictures"][0]["reference"]


def test_a_beat_that_changes_the_points_shows_the_new_ones():
    beats = [{"points": "friendly"}, {"points": "mail"}, {"without": [1]}, {"axes": ["a", "b"]}]
    sent = slide(run="algo=pa", beat=beats)
    shown = [sent["pictures"][beat["picture"]]["runs"][0]["points"] for beat in sent["beats"]]
    assert [len(points["y"]) for points in shown] == [8, 14, 13, 13]
    assert shown[-1]["axes"] == ("a", "b")


def test_a_race_on_a_scene_is_the_race_on_compare():
    link = "algo=perceptron&algo=smo&n=10&flip=2"
    picture = slide(run=link, panels=["plane", "scoreboard"])["pictures"][0]
    page = race_show(from_link(link), catalogue())
    assert picture["flipped"] == page["flipped"] == [2]
    for ours, theirs in zip(picture["runs"], page["runs"], strict=True):
        for run, other in ((ours, theirs), (ours["original"], theirs["original"])):
            assert pack([run["curves"], run["finished"]]) == pack(
                [other["curves"], other["finished"]]
            )


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_every_learner_has_every_panel_and_answers_its_question(key):
    link = f"algo={key}&n=8&passes=1" + "&data=clusters" * (key not in LEARNERS)
    trace = from_link(link).run()
    apart = {"table", "image", "mail", "sweep", "paths", "hand", "line", *WORD_PANELS}
    apart |= {"evaluation" if trace.learner.is_multiclass else "confusion"}
    panels = [name for name in NAMES["panels"] if name not in apart]
    asks = [{"ask": step} for step in range(1, 9)] if trace.learner.is_online else []
    staged = slide(run=link, panels=panels, beat=[{}, *asks])
    assert staged["pictures"][0]["runs"][0]["workings"]
    for reveal in staged["beats"][2::2]:
        assert (reveal["answer"] > 0) == trace.updated[reveal["step"] - 1]
        assert " 0°" not in reveal["say"]


def flat(pieces):
    """As HTML would write them, with a formula in dollar signs."""
    return "".join(
        f"${piece['formula']['latex']}$"
        if "formula" in piece
        else f"<{piece['tag']}>{flat(piece['inside'])}</>"
        if "tag" in piece
        else piece["text"]
        for piece in pieces
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** `c*`", "<p><em>a</> <strong>b</> <code>c*</></>"),
        ("- a\n- $b_1 * c_2$", "<ul><li>a</><li>$b_1 * c_2$</></>"),
        ("+ marks a *new* line", "<p>+ marks a <em>new</> line</>"),
        (r"so \(x^2\) and \[ y_1 \]", "<p>so $x^2$ and $y_1$</>"),
        ("w*x + a*b, at $5 or $10", "<p>w*x + a*b, at $5 or $10</>"),
        ("[a](https://example.org) [b](javascript:x)", "<p><a>a</> [b](javascript:x)</>"),
        (
            "[b](JaVa\\script:x) [c](data:text/html,x)",
            "<p>[b](JaVa\\script:x) [c](data:text/html,x)</>",
        ),
    ],
)
def test_marks_in_text(text, expected):
    assert flat(typeset("say", text, blocks=True)) == expected


def test_html_stays_text_and_a_formula_is_only_outlines():
    (paragraph,) = typeset("say", "*x* <img src=x onerror=alert(1)>", blocks=True)
    assert paragraph["inside"][-1] == {"text": " <img src=x onerror=alert(1)>"}
    (piece,) = typeset_formula(r"\href{javascript:alert(1)}{x}")
    assert "javascript" not in piece["formula"]["svg"] and "<path" in piece["formula"]["svg"]
    assert flat(typeset_formula("min([C], $x^2$)")) == "min(<mark>C</>, $x^2$)"


@pytest.mark.parametrize(
    ("latex", "equal"),
    [
        (r"\mathop{\mathrm{argmin}}_w f", r"\argmin_w f"),
        (r"\mathop{\arg\min}\limits_{w} f", r"\argmin_w f"),
        (r"\operatorname*{arg\,max}_{w} f", r"\argmax_w f"),
        (r"\mathop{\mathrm{sign}}(x_1)", r"{\mathrm{sign}}(x_1)"),
        (r"\begin{matrix} a \\[4pt] b \end{matrix}", r"\begin{matrix} a \\ b \end{matrix}"),
        (r"\begin{equation} \R^2 \end{equation}", r"\mathbb{R}^2"),
    ],
)
def test_common_latex_is_drawn_as_its_equal(latex, equal):
    ours, theirs = (typeset_formula(each)[0]["formula"]["svg"] for each in (latex, equal))
    assert ours == theirs


def test_a_sign_is_not_spaced_as_a_subtraction_and_a_fraction_is_tall():
    def size(latex):
        return typeset_formula(latex)[0]["formula"]

    assert size(r"\max(0, -m)")["width"] == size(r"\max(0, {-}m)")["width"]
    assert size(r"\frac{a}{b}")["height"] > 2 * size("a_{}")["height"]
    assert size(r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}")["height"] > 1.3


def test_a_served_file_is_read_again_and_only_its_changed_scene_gets_a_new_key(
    tmp_path, monkeypatch
):
    monkeypatch.setitem(shelf.SHELF, "week-5", None)
    del shelf.SHELF["week-5"]
    path, data = tmp_path / "Week 5.toml", tmp_path / "a.csv"

    def save(file, text, times=iter(range(1, 99))):  # noqa: B008
        file.write_text(text)
        os.utime(file, ns=(0, next(times)))

    def keys():
        outline = served_outline("week-5", catalogue(), is_presenter=True)
        return [entry["key"] for entry in outline["entries"]], outline["problem"]

    deck = '[[scene]]\nheadline = "{}"\n[[scene]]\nheadline = "B"\nfile = "a.csv"'
    save(data, "1,2,1\n0,0,-1")
    save(path, deck.format("A"))
    assert shelf.shelve(path) == "week-5"
    (first, second), _ = keys()
    save(path, deck.format("C"))
    (changed, same), _ = keys()
    assert changed != first and same == second
    save(data, "1,3,1\n0,0,-1")
    good, _ = keys()
    assert good[0] == changed and good[1] != second
    save(path, "[[scene]")
    assert keys()[0] == good and "Line 1" in keys()[1]
    path.unlink()
    assert keys()[0] == good and "Week 5.toml" in keys()[1]


def test_what_the_example_says_is_true_of_its_runs():
    deck = load_deck(EXAMPLE)
    assert len(slides(deck)) == 10
    runs = {table["id"]: experiments_of(scene_from(table).beats[0], deck) for table in deck.tables}
    assert runs["trouble"][0].run().mistakes.reshape(10, 60).any(axis=1).all()
    assert not any(is_separable(runs[name][0].points, True) for name in ("trouble", "exam"))
    assert len(runs["exam"][0].points) == 18
    steps = runs["step"][0].run()
    m, tau = (steps.y * steps.sample_scores[:8])[:3], steps.totals[:3, 0]
    assert tau[0] == 0.5 and m[1] > 0 and (np.diff(m) > 0).all() and (np.diff(tau) < 0).all()
    angles = [np.unwrap(np.arctan2(*each.run().weights[300:, :2].T)) for each in runs["race"]]
    assert np.abs(np.diff(angles[0])).max() > 3 * np.abs(np.diff(angles[1])).max()
    slow, fast = (runs["rate"][0].with_value("eta", eta) for eta in (0.001, 10))
    slow, fast = (each.points.measure(each.run())["objective"] for each in (slow, fast))
    assert slow[-1] < slow[-30] and np.diff(fast[60:]).max() > 0.2


def test_a_deck_of_version_2_has_files_to_test_on():
    scenes = whole_show(load_deck(ROOT / "tests/fixtures/deck-v2.toml"), catalogue())["scenes"]
    points, texts = (scene["pictures"][0]["runs"][0] for scene in scenes)
    unseen = points["points"]["heldOut"]
    assert (unseen["X"].tolist(), unseen["y"].tolist()) == ([[9.5, 8]], [1])
    assert texts["words"]["heldOut"]["y"].tolist() == [-1]


def shown_to_readers(photo, monkeypatch):
    (deck := photo.with_name("deck.toml")).write_text('[[scene]]\nheadline = ""\nimage = "photo"')
    with monkeypatch.context() as patch:
        patch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
        return content_at(image_address(load_deck(deck), "photo"))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"comment": b"SECRET"}),
        ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (4, 3))]}),
        ("PNG", {}),
        ("WEBP", {}),
        ("WEBP", {"save_all": True, "append_images": [Image.new("RGB", (40, 30))]}),
    ],
)
def test_a_photo_reaches_readers_upright_unchanged_and_without_its_owners_name(
    kind, options, tmp_path, monkeypatch
):
    exif, texts, photo = Image.Exif(), PngImagePlugin.PngInfo(), tmp_path / "photo"
    exif.update({ExifTags.Base.Artist: "SECRET", ExifTags.Base.Orientation: 6})
    texts.add_text("Author", "SECRET")
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype="u1"))
    noise.save(photo, kind, exif=exif, xmp=b"SECRET", pnginfo=texts, icc_profile=b"hues", **options)
    photo.write_bytes(photo.read_bytes() + b"a SECRET film")
    shown = shown_to_readers(photo, monkeypatch)
    assert b"SECRET" not in shown
    with Image.open(io.BytesIO(shown)) as image, Image.open(photo) as original:
        assert np.array_equal(image, original) and image.info["icc_profile"] == b"hues"
        assert ImageOps.exif_transpose(image).size == (30, 40)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"SECRET", b"II*\0SECRET", b"II*\0\x08\0\0\0SECRET"])
def test_a_photo_with_damaged_exif_is_still_shown(kind, exif, tmp_path, monkeypatch):
    Image.new("RGB", (4, 3)).save(tmp_path / "photo", kind, exif=b"Exif\0\0" + exif)
    shown = shown_to_readers(tmp_path / "photo", monkeypatch)
    assert b"SECRET" not in shown and np.shape(Image.open(io.BytesIO(shown))) == (3, 4, 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_an_image_with_nothing_to_hide_is_passed_on_undecoded(kind, tmp_path, monkeypatch):
    Image.new("RGB", (4, 3)).save(tmp_path / "photo", kind)
    assert shown_to_readers(tmp_path / "photo", monkeypatch) == (tmp_path / "photo").read_bytes()
