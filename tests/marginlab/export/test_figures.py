"""The painter and the files. `tests/picture` tests the shapes, and `tests/browser` the canvas."""

import io
import json
import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageColor, ImageSequence

from learners import InputError
from marginlab import Points
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.export.subject import Subject, linked_subject
from marginlab.figures.engine import evaluate
from marginlab.figures.files import GIF_DPI, animation, begun, filmstrip, laid_out, still, studio
from marginlab.figures.fonts import lacking
from marginlab.figures.steps import checked_step, telling_steps
from marginlab.palette import DARK, LIGHT
from marginlab.shows.types import Box
from tests.samples import BATCH_RACE, ROOT

# Matplotlib reports a missing glyph as a warning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def drawn(subject, dpi=72):
    """The figure's pixels, and a function from data to the colours there."""
    show = subject.show()
    figure = laid_out(show, "frames", [checked_step(show, subject.step)], subject.curves)
    with studio():
        painter = begun(figure, show, subject.dark)
        painter.add(figure["frames"][0])
        painter.figure.set_dpi(dpi)
        painter.canvas.draw()
    pixels = np.asarray(painter.canvas.buffer_rgba())[..., :3].astype(int)

    def colours_at(X):
        area = json.dumps(figure["frames"][0][0]["clip"])
        box = 'show.view.zoom ?? load("picture/plane.js").everything(show)'
        view = f'load("picture/view.js").View.fitting({area}, {box}, 14)'
        at = evaluate(show, f"{np.array(X).tolist()}.map((x) => {view}.pixel(x))")
        across, down = (np.array(at) * dpi / 72).astype(int).T
        return pixels[down, across]

    return pixels, colours_at


@pytest.mark.parametrize("key", ["svm", "logistic", "kernel_pa"])
def test_the_regions_show_what_the_model_predicts(key):
    subject = linked_subject(f"algo={key}&data=moons&n=12&step=8&lang=ja")
    trace = subject.experiment.run()
    _, colours_at = drawn(
        replace(subject, curves=False).seen(layers={"band": False, "slack": False})
    )
    probes = np.random.RandomState(0).uniform(trace.X.min(axis=0), trace.X.max(axis=0), (400, 2))
    red, _, blue = colours_at(probes).T
    assert np.mean((blue > red) == (trace.scores(probes, 8) >= 0)) > 0.9


def test_the_textbook_line_and_margin_are_where_they_belong():
    link = "algo=smo&kernel=linear&C=inf&data=own&points=3_3_1~4_3_1~1_1_-1"
    _, colours_at = drawn(linked_subject(link).seen(layers={"arrow": False, "sample": False}))
    line, inside, outside = colours_at([[2.6, 1.4], [3.3, 2.3], [3.8, 2.6]])  # x₁ + x₂ = 4, ± 2
    assert line.tolist() == list(ImageColor.getrgb(LIGHT["ink"]))
    assert inside[0] > outside[0] + 10  # The street is paler than the side beyond it.


def test_zoom_and_theme_are_followed():
    subject = linked_subject("algo=pa&data=own&points=3_3_1~1_1_-1")
    camera = Box(x=3, y=3, width=0.1, height=0.1)
    pixels, colours_at = drawn(replace(subject, dark=True).seen(zoom=camera, step=0))
    assert tuple(pixels[0, 0]) == ImageColor.getrgb(DARK["paper"])
    assert tuple(colours_at([[3, 3]])[0]) == ImageColor.getrgb(DARK["positive"])
    assert not (pixels[:380] == ImageColor.getrgb(DARK["negative"])).all(axis=2).any()


def test_each_format_is_what_it_says_and_users_text_stays_text():
    points = Points(np.eye(2), np.array([1.0, -1]), (r"$\frac{$", "身長 <b>"), ("_a", "$x^$"))
    subject = Subject.of(Experiment(source=Own(points=points)), "ja")
    settings = {**matplotlib.rcParams}
    assert ElementTree.fromstring(still(subject, "svg")).tag.endswith("svg")
    pdf = still(subject, "pdf")
    assert pdf.startswith(b"%PDF") and b"IPAexGothic" in pdf and b"/Type3" not in pdf
    assert Image.open(io.BytesIO(filmstrip(subject, "png"))).width > 1000
    assert {**matplotlib.rcParams} == settings


@pytest.mark.parametrize(
    "link",
    [
        "algo=pa&algo=svm&algo=smo&algo=cw&n=10&flip=2&step=0",
        "algo=pa&algo=smo&view=overlay&n=10",
        "algo=pa1&vary=n&passes=1&step=3",
        "algo=cw&data=own&points=0_0_1&bias=0",
        "algo=smo&C=inf&data=own&points=1_1_1~1_1_-1",
        "algo=logistic&data=own&points=1e14_1_1~-1e14_2_-1&reference=1",
        "data=own&points=1e-160_1e-160_1~-1e-160_0_-1&reference=1",
        "data=own&points=5e-324_5e-324_1~-5e-324_0_-1&reference=1",
    ],
)
def test_every_layout_and_odd_data_show_their_points(link):
    with warnings.catch_warnings(action="error"):
        pixels, _ = drawn(linked_subject(link).seen(layers={"slack": True, "trail": True}))
    plane = pixels[: len(pixels) - 90]
    colours = [ImageColor.getrgb(LIGHT[name]) for name in ("positive", "negative")]
    assert any((plane == colour).all(axis=2).any() for colour in colours)


def test_a_step_past_the_end_is_refused():
    with pytest.raises(InputError, match="this run has 30"):
        still(linked_subject("n=10&step=31"), "png")


@pytest.mark.parametrize("key", ["pa", "kernel_pa"])
def test_a_long_run_is_thinned_to_updates(key):
    subject = linked_subject(f"algo={key}&data=overlap&n=500&passes=4")
    steps, trace = telling_steps(subject.show(), 60), subject.experiment.run()
    assert steps == sorted(set(steps)) and len(steps) == 60
    assert (steps[0], steps[-1]) == (0, 2000)
    assert trace.updated[np.array(steps[1:-1]) - 1].all()


def test_each_frame_of_an_animation_is_the_still_of_its_step():
    subject = linked_subject("algo=pa1&n=4&passes=1")
    reported = []
    gif = Image.open(io.BytesIO(animation(subject, "gif", lambda s: reported.extend(s) or s)))
    frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert reported == [0, 1, 2, 3, 4] and len(frames) == 5
    for step in (0, 2, 4):
        pixels, _ = drawn(subject.seen(step=step), GIF_DPI)
        above_legend = np.abs(frames[step] - pixels)[:-40]  # which names the marks of every frame
        assert (above_legend.max(axis=2) > 40).mean() < 0.002
        assert tuple(frames[step][0, 0]) == (255, 255, 255)


def test_visitors_at_once_each_get_their_own_figure():
    links = ["algo=pa&n=5", "algo=arow&n=6&lang=ja"]
    subjects = [replace(linked_subject(link), curves=False) for link in links]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(still, subjects * 2, ["png"] * 4))
    assert together == [still(subject, "png") for subject in subjects] * 2


@pytest.mark.parametrize(
    ("make", "ending"), [(still, "svg"), (still, "png"), (filmstrip, "svg"), (animation, "gif")]
)
def test_a_layer_reaches_every_kind_of_figure(make, ending):
    subject = linked_subject("algo=pa&data=overlap&n=5&passes=1")
    plain, trailed = (make(subject.seen(layers={"trail": on}), ending) for on in (False, True))
    assert len(trailed) > len(plain) + 300


def test_the_engine_starts_only_for_a_figure_which_visitors_threads_can_all_make_at_once():
    """In a process of its own, as it matters which thread comes first."""
    script = """
import sys, app
assert "py_mini_racer" not in sys.modules
from concurrent.futures import ThreadPoolExecutor
from marginlab.export.subject import linked_subject
from marginlab.figures.files import laid_out
show = linked_subject("algo=pa&n=20").show()
for _ in range(2):
    with ThreadPoolExecutor(3) as visitors:
        figures = list(visitors.map(lambda _: laid_out(show, "frames", [9, 30], True), "abc"))
    assert figures[0]["frames"] and figures == [figures[0]] * 3
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    "link",
    [
        "data=own&points=1_-1~2_1~3_1",
        "algo=pa&data=iris&all_features=1",
        "algo=multi_perceptron&data=clusters",
        "algo=multi_mira&data=wine&all_features=1&all_classes=1",
    ],
)
def test_the_telling_steps_are_updates_with_any_number_of_features_and_classes(link):
    subject = linked_subject(link)
    trace, (first, *between, last) = subject.experiment.run(), telling_steps(subject.show(), 5)
    assert (first, len(between), last) == (0, 3, trace.steps)
    assert trace.updated[np.array(between) - 1].all()


def test_a_raced_batch_moves_at_the_end_of_each_pass_and_is_drawn_to_its_last():
    show = linked_subject(BATCH_RACE).show()  # 4 passes of 20 points; the other stops after 2
    assert checked_step(show, None) == checked_step(show, 80) == 80
    assert [step for step in telling_steps(show, 60) if step >= 40] == [40, 60, 80]


@pytest.mark.parametrize("ending", ["png", "pdf"])
def test_letters_come_from_any_installed_font(ending):
    """Boxes would make two names of one length look alike."""
    with studio():
        if lacking("공부学习"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs a font such as Noto CJK")

    def pixels(name):
        points = Points(np.eye(2), np.array([1.0, -1]), (name, "b"))
        subject = Subject.of(Experiment(source=Own(points=points)))
        content = still(replace(subject, curves=False), ending)
        if ending == "pdf":
            return pypdfium2.PdfDocument(content)[0].render().to_numpy().tobytes()
        return content

    assert len({pixels(name) for name in ("공부", "시간", "习间")}) == 3


def test_the_last_step_has_its_move_only_if_the_screen_has():
    subject = linked_subject("algo=pa&n=8&passes=1")
    result, moving = (drawn(subject.seen(step=8, move=each))[0] for each in (False, True))
    assert (result == drawn(subject.seen(step=8))[0]).all() and (result != moving).any()


def test_each_plane_of_a_moving_view_names_its_own_axes():
    show = linked_subject("algo=pa&data=wine&all_features=1").show()
    (groups,) = laid_out(show, "filmstrip", telling_steps(show, 8))["frames"]
    axes = [group["shapes"] for group in groups if group["key"] == "axes"]
    names = [[shape["text"][:6] for shape in shapes if shape.get("upright")] for shapes in axes]
    assert names == [["Next w"], *[["Widest"]] * 7]
