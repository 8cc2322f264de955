"""Over random experiments, a number that is stated is the number on the page that it opens.

A page is read from the show that its player is sent; `tests/browser/test_stated_numbers.py`
follows the same numbers on to the screen.
"""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from plotly.colors import sample_colorscale
from plotly.graph_objects import Heatmap
from sklearn.metrics import balanced_accuracy_score, zero_one_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from marginlab.analysis.appraisal import appraise, folds_of
from marginlab.analysis.diagnosis import diagnose
from marginlab.analysis.measures import percent
from marginlab.analysis.sweep import error_map
from marginlab.experiment import numeric_params
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.export.subject import Subject, linked_subject
from marginlab.export.tables import steps_csv
from marginlab.figures.files import laid_out
from marginlab.figures.steps import checked_step
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.text import catalogue
from marginlab.views.charts import heat_map
from marginlab.views.snippet import python_snippet
from tests.samples import experiments

TEXT = catalogue("en")


def words_of(subject, key):
    """What its figure writes in the groups of this key."""
    show = subject.show()
    (frame,) = laid_out(show, "frames", [checked_step(show, subject.step)], True)["frames"]
    return [shape["text"] for group in frame if group["key"] == key for shape in group["shapes"]]


def opened(experiment):
    """As a page has it, having been through its address."""
    return from_link(query_string(to_query(experiment)))


def reading(run, key, step=None):
    """What the player shows; it must have been measured at that very step."""
    (index,) = np.flatnonzero(run["curveSteps"] == (run["steps"] if step is None else step))
    return run["curves"][key][index]


def predictions(trace, points):
    return np.where(trace.scores(points.X) >= 0, 1, -1)


def test_a_remedy_states_the_number_on_its_page_and_is_offered_only_if_it_helps():
    measures = []
    for experiment in [*experiments(0, 30), from_link("data=imbalanced&n=20&until_clean=1")]:
        now = appraise(experiment)
        for remedy in (remedy for found in diagnose(experiment) for remedy in found.remedies):
            assert remedy.error < now.error
            show = single_show(opened(remedy.experiment), TEXT, cross_validate=True)
            name = TEXT(f"player.measure.{now.measure}")
            if held_out := remedy.experiment.points.held_out:
                assert percent(reading(show["runs"][0], now.measure)) == percent(remedy.error)
                said = predictions(remedy.experiment.run(), held_out)
                plain, balanced = (
                    zero_one_loss(held_out.y, said),
                    1 - balanced_accuracy_score(held_out.y, said),
                )
                assert remedy.error == pytest.approx(balanced if "balanced" in name else plain)
            else:
                assert show["appraisal"] == f"{name} at the end: {percent(remedy.error)}."
            measures.append(now.measure)
    assert len(measures) > 20
    assert {"held_out", "balanced", "cross_validated_held_out"} <= set(measures)


def test_cross_validation_matches_scikit_learn():
    experiment = from_link("algo=smo&data=wine&gamma=2")
    X, y = experiment.points.X, experiment.points.y
    folds = folds_of(y)
    assert all(np.ptp(np.bincount(folds[y == label])) <= 1 for label in (-1, 1))
    said = cross_val_predict(SVC(gamma=2, tol=1e-8), X, y, cv=PredefinedSplit(folds))
    assert appraise(experiment).error == pytest.approx(zero_one_loss(y, said))


def test_a_resampled_copy_of_a_held_out_point_is_not_trained_on():
    memoriser = from_link("algo=kernel_pa&gamma=1e5&data=wine&resample=1&negative=cultivar_3")
    assert (predictions(memoriser.run(), memoriser.points) == memoriser.points.y).all()
    # With nothing near a held-out point, each fold can only answer with its bias.
    assert appraise(memoriser).error > 0.35


@pytest.mark.parametrize(
    ("experiment", "names", "is_cut"),
    [
        *((experiment, None, None) for experiment in experiments(1, 2)),
        (from_link("algo=pa1&data=iris&subsample=20&passes=1"), ("C", "b"), False),
        (from_link("algo=smo&data=overlap&n=30"), ("C", "gamma"), True),
        (from_link("algo=pa1&data=overlap&until_clean=1&n=900"), ("C", "separation"), True),
    ],
)
def test_a_cell_of_the_heat_map_states_the_number_on_its_page(experiment, names, is_cut):
    random, params = np.random.RandomState(2), numeric_params(experiment)
    small = [name for name in params if name not in ("n", "passes")]
    if len(small) < 2:
        small = list(params)
    across, up = names or random.choice(small, 2, replace=False)
    found = error_map(experiment, across, up)
    labels = heat_map(experiment, across, up, found, TEXT)["value"]["data"][0]["text"]

    row, column = random.permutation(np.argwhere(found.cut_at if is_cut else found.errors >= 0))[0]
    cell = opened(experiment.with_values(**{across: found.columns[column], up: found.rows[row]}))
    if not cell.points.held_out:
        stated = single_show(cell, TEXT, cross_validate=True)["appraisal"]
        assert stated.endswith(f" {labels[row][column].partition('<')[0]}.")
        return
    show = sweep_show(cell, across, TEXT)
    run, cut = show["runs"][show["sweep"]["chosen"]], found.cut_at[row, column]
    error = reading(run, "held_out", cut or None)
    assert labels[row][column] == percent(error) + "*" * bool(cut)
    assert bool(cut) == (0 < cut < run["steps"])


def test_the_heat_map_does_not_favour_overfitting_and_its_colours_tell_errors_apart():
    experiment = from_link("algo=kernel_pa&data=wine&subsample=25&passes=2&standardise=1")
    found = error_map(experiment, "gamma", "C")
    memoriser = experiment.with_values(gamma=found.columns[-1], C=found.rows[-1])
    assert (predictions(memoriser.run(), memoriser.points) != memoriser.points.y).mean() < 0.1
    assert found.errors[-1, -1] > np.nanmin(found.errors) + 0.15

    # One good corner, a plateau, and a few failures.
    errors = np.full(found.errors.shape, 0.04)
    errors[0, :3] = 0.23, 0.5, 0.95
    chart = heat_map(experiment, "gamma", "C", replace(found, errors=errors), TEXT)
    cells = Heatmap(chart["value"]["data"][0])
    assert cells.showscale is not False and "Cross-validated" in cells.colorbar.title.text
    shares = (np.array([0.04, 0.23, 0.5, 0.95]) - cells.zmin) / (cells.zmax - cells.zmin)
    colours = sample_colorscale([*map(list, cells.colorscale)], shares, colortype="tuple")
    assert np.linalg.norm(np.diff(colours, axis=0), axis=1).min() > 0.2


def test_the_scoreboard_states_each_learners_own_page_and_picture():
    for race in experiments(3, 8, learners=3):
        for single, run in zip(race.each(), race_show(race, TEXT)["runs"], strict=True):
            (alone,) = single_show(opened(single), TEXT)["runs"]
            for key in run["curves"]:
                np.testing.assert_allclose(reading(run, key), reading(alone, key), rtol=1e-9)
            if "width" in run["curves"] and run["weights"] is not None:
                length, band = np.linalg.norm(run["weights"][-1, :-1]), run["band"]
                apart = (band["positive"] + band["negative"]) / (length or np.nan)
                np.testing.assert_allclose(reading(run, "width"), apart / 2)


def test_an_export_states_the_numbers_on_screen(capsys):
    for experiment in experiments(4, 10):
        (run,) = single_show(experiment, TEXT)["runs"]
        keys = [key for key in ("error", "held_out") if key in run["curves"]]
        on_screen = [percent(reading(run, key)) for key in keys]
        subject = Subject.of(experiment)

        readings = " ".join(words_of(subject, "readings"))
        if run["stream"]:  # its chart counts wrong predictions instead
            assert readings.split()[0] == f"{reading(run, 'recent'):g}"
        else:
            assert re.findall(r"\S+%", readings) == on_screen
        exec(python_snippet(subject.page), {})
        assert re.findall(r"error (\S+%)", capsys.readouterr().out) == on_screen
        rows = list(csv.DictReader(io.StringIO(steps_csv(subject))))
        assert len(rows) == run["steps"]
        assert sum(row.get("verdict") == "mistake" for row in rows) == run["mistakes"].sum()


def test_a_figure_of_a_sweep_is_as_long_as_its_own_run():
    subject = linked_subject("algo=pa1&vary=n&step=6000")
    assert words_of(subject, "position") == ["Step 180 of 180 · pass 3"]
    assert checked_step(subject.show(), 7) == 7
