"""Figures are judged by their pixels; `tests/browser` sets them beside the player."""

import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from marginlab.figures.scene import Scene
from marginlab.figures.sheets import StepSheet
from PIL import Image, ImageColor, ImageSequence

from learners import LEARNERS, InputError
from marginlab import Points
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.export.subject import Box, Subject, linked_subject
from marginlab.figures.files import GIF_DPI, animation, filmstrip, still, studio
from marginlab.palette import DARK, LIGHT
from tests.samples import CANCELLING

# Matplotlib reports a missing glyph as a warning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def drawn(subject, dpi=72):
    """The figure's pixels, and a function from data to the colours there."""
    scene = Scene(subject)
    with studio():
        sheet = StepSheet(scene)
        sheet.paint(scene.step)
        sheet.figure.set_dpi(dpi)
        sheet.canvas.draw()
    pixels = np.asarray(sheet.canvas.buffer_rgba())[..., :3].astype(int)

    def colours_at(X):
        across, up = sheet.figure.axes[0].transData.transform(X).astype(int).T
        return pixels[len(pixels) - 1 - up, across]

    return pixels, colours_at


@pytest.mark.parametrize("key", LEARNERS)
def test_the_regions_show_what_the_model_predicts(key):
    subject = linked_subject(f"algo={key}&data=moons&n=12&step=8&lang=ja")
    trace = subject.experiment.run()
    _, colours_at = drawn(replace(subject, curves=False, layers={"band": False, "slack": False}))
    probes = np.random.RandomState(0).uniform(trace.X.min(axis=0), trace.X.max(axis=0), (400, 2))
    red, _, blue = colours_at(probes).T
    assert np.mean((blue > red) == (trace.scores(probes, 8) >= 0)) > 0.9


def test_the_textbook_line_and_margin_are_where_they_belong():
    link = "algo=smo&kernel=linear&C=inf&data=own&points=3_3_1~4_3_1~1_1_-1"
    _, colours_at = drawn(replace(linked_subject(link), layers={"arrow": False, "sample": False}))
    line, inside, outside = colours_at([[2.6, 1.4], [3.3, 2.3], [3.8, 2.6]])  # x₁ + x₂ = 4, ± 2
    assert line.tolist() == list(ImageColor.getrgb(LIGHT["ink"]))
    assert inside[1] < outside[1] - 10


def test_zoom_and_theme_are_followed():
    subject = linked_subject("algo=pa&data=own&points=3_3_1~1_1_-1")
    camera = Box(x=3, y=3, width=0.1, height=0.1)
    pixels, colours_at = drawn(replace(subject, camera=camera, dark=True, step=0))
    assert tuple(pixels[0, 0]) == ImageColor.getrgb(DARK["paper"])
    assert tuple(colours_at([[3, 3]])[0]) == ImageColor.getrgb(DARK["positive"])
    assert not (pixels[:380] == ImageColor.getrgb(DARK["negative"])).all(axis=2).any()


def test_each_format_is_what_it_says_and_users_text_stays_text():
    points = Points(np.eye(2), np.array([1.0, -1]), (r"$\frac{$", "身長 <b>"), ("_a", "$x^$"))
    subject, settings = (
        Subject(Experiment(source=Own(points=points)), "ja"),
        {**matplotlib.rcParams},
    )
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
        pixels, _ = drawn(replace(linked_subject(link), layers={}))
    plane = pixels[: len(pixels) - 90]
    colours = [ImageColor.getrgb(LIGHT[name]) for name in ("positive", "negative")]
    assert any((plane == colour).all(axis=2).any() for colour in colours)


def test_a_step_past_the_end_is_refused():
    with pytest.raises(InputError, match="this run has 30"):
        still(linked_subject("n=10&step=31"), "png")


@pytest.mark.parametrize("key", ["pa", "kernel_pa"])
def test_a_long_run_is_thinned_to_updates(key):
    subject = linked_subject(f"algo={key}&data=overlap&n=500&passes=4")
    steps, trace = Scene(subject).telling_steps(60), subject.experiment.run()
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
        pixels, _ = drawn(replace(subject, step=step), GIF_DPI)
        assert (np.abs(frames[step] - pixels).max(axis=2) > 40).mean() < 0.002
        assert tuple(frames[step][0, 0]) == (255, 255, 255)


def test_visitors_at_once_each_get_their_own_figure():
    links = ["algo=pa&n=5", "algo=arow&n=6&lang=ja"]
    subjects = [replace(linked_subject(link), curves=False) for link in links]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(still, subjects * 2, ["png"] * 4))
    assert together == [still(subject, "png") for subject in subjects] * 2


def test_the_averaged_perceptron_shows_the_line_that_judged_its_sample():
    subject = linked_subject("algo=averaged&data=overlap&step=57")
    w1, w2, b = subject.experiment.run().iterates[56]
    up = np.linspace(-2.7, -2.2, 40)  # clear of the points and of the mean's line
    _, colours_at = drawn(subject, 144)
    inked = colours_at(np.column_stack([-(w2 * up + b) / w1, up])).max(axis=1) < 110
    assert 0.4 < inked.mean() < 0.95  # dashed


def test_a_rule_without_a_band_is_drawn_without_one():
    subject = linked_subject("algo=kernel_perceptron&data=moons&n=20")
    assert (
        drawn(subject)[0] == drawn(replace(subject, layers={"band": False, "slack": False}))[0]
    ).all()


def test_support_vectors_are_marked_where_they_cancel_to_no_line():
    subject = replace(
        linked_subject(CANCELLING), camera=Box(x=1.5, y=1.5), layers={"sample": False}
    )
    trace = subject.experiment.run()
    assert not trace.weights[-1, :2].any() and np.count_nonzero(trace.alphas) == 9
    _, colours_at = drawn(subject)
    nearby = np.stack(np.meshgrid(*[np.linspace(-0.3, 0.3, 61)] * 2), axis=-1).reshape(-1, 2)
    accent = ImageColor.getrgb(LIGHT["accent"])
    marked = [(np.abs(colours_at(x + nearby) - accent).max(axis=1) < 40).any() for x in trace.X]
    assert marked == (trace.alphas > 0).tolist()
