"""The bench, which loses nothing, and the form in which a tab stores it."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from learners import LEARNERS, InputError
from marginlab import Points, from_link
from marginlab.data import SOURCES
from marginlab.data.clouds import Blobs
from marginlab.data.own import NO_POINTS
from marginlab.data.typed import TypedTable, rows_in
from marginlab.data.typed_numbers import values_for
from marginlab.homework.presets import BLANK, preset
from marginlab.homework.progress import Progress
from marginlab.work.bench import MOST_EARLIER_POINTS, Bench, own_points
from marginlab.work.stored import INDEX, Work, from_pieces, to_pieces
from tests.samples import ROOT, two_clouds

FIVE = rows_in([["1", "5/2", "+1"], ["0", "0", "-1"], ["3", "1", "1"], ["0", "2", "-1"], ["7"]])


def some_points(count, seed=0):
    X, y = two_clouds(count, seed=seed)
    return Points(X, y.astype(float))


def rows(points):
    return sorted(np.column_stack([points.X, points.y]).tolist())


def with_own(count):
    bench = Bench()
    bench.use_points(some_points(count))
    return bench


def test_homework_waits_whatever_is_done_to_an_exercise_that_is_looked_at():
    bench = Bench(BLANK)
    bench.type_rows(FIVE)
    homework = bench.experiment
    bench.look_at("li_hang", preset("li_hang"))
    bench.set_value("eta", 0.5)
    bench.look_at("mit", preset("mit"))
    assert not bench.earlier  # a textbook's points are not the user's work
    bench.draw(some_points(4))
    bench.come_back()
    assert bench.experiment == homework and bench.table.rows == FIVE
    assert [own_points(each) for each in bench.earlier] == [some_points(4)]


def test_with_no_homework_an_exercise_that_is_typed_over_becomes_it():
    bench = Bench(BLANK)
    bench.look_at("cs188", preset("cs188"))
    bench.type_rows(FIVE)
    assert bench.visit is None and len(bench.own.points) == 4 and not bench.earlier


@pytest.mark.parametrize("kept", [[0], [4, 0], [4, 3, 2, 1]], ids=["at once", "later", "by rows"])
@pytest.mark.parametrize(("typed", "start"), [(-1, 0), (3, 3)])
def test_an_exercises_start_goes_with_its_points_unless_the_user_set_it(kept, typed, start):
    bench = Bench(BLANK)
    bench.look_at("cs188", preset("cs188"))
    bench.set_value("b", typed)
    rows = bench.table.rows
    for count in kept:
        bench.type_rows(rows[:count])
        assert count < 3 or bench.experiment.training.b == typed
        bench = from_pieces(to_pieces(Work({"exercises": bench}))).benches["exercises"]
    bench.type_rows(FIVE)
    assert bench.experiment.training.b == start
    bench.set_value("b", -1)
    bench.type_rows(FIVE[1:])
    assert bench.experiment.training.b == -1


@pytest.mark.parametrize(
    "replacing",
    [
        lambda bench: bench.use_points(some_points(300, seed=1)),
        lambda bench: bench.draw(NO_POINTS),
        lambda bench: bench.type_rows([]),
        lambda bench: bench.use(from_link("data=own&points=1_1_1")),
        lambda bench: (bench.choose_source("moons"), bench.draw(bench.experiment.points)),
    ],
    ids=["upload", "clear", "empty table", "link", "drawing on a cloud"],
)
def test_replaced_points_can_be_brought_back_and_so_can_what_they_replace(replacing):
    bench = with_own(300)
    replacing(bench)
    newer = own_points(bench.experiment)
    bench.bring_back(bench.earlier[0])
    assert bench.experiment.points == some_points(300)
    assert [own_points(each) for each in bench.earlier] == [newer] * bool(len(newer))


def test_small_edits_and_a_look_at_a_cloud_set_nothing_aside():
    bench = with_own(30)
    bench.draw(some_points(30).take(np.arange(29)))
    bench.choose_source("xor")
    bench.choose_source("own")
    assert len(bench.experiment.points) == 29 and not bench.earlier


def test_what_is_set_aside_is_bounded():
    bench = Bench()
    for seed in range(5):
        bench.use_points(some_points(15_000, seed))
    assert own_points(bench.earlier[0]) == some_points(15_000, 3)
    assert sum(len(own_points(each)) for each in bench.earlier) <= MOST_EARLIER_POINTS


@pytest.mark.parametrize("standardise", [False, True])
def test_an_edit_of_a_subsample_changes_only_what_was_edited(standardise):
    bench = with_own(2500)
    bench.use(bench.experiment.with_values(subsample=2000, standardise=standardise))
    fewer = bench.experiment.points.take(np.arange(1, 2000))
    bench.draw(fewer)
    assert len(own_points(bench.experiment)) == 2499 and bench.experiment.points == fewer
    whole = own_points(bench.experiment)
    if standardise:  # the points left out are in the same new coordinates
        assert np.abs(whole.X.std(axis=0) - 1).max() < 0.02
    else:
        assert sum(row not in rows(whole) for row in rows(some_points(2500))[::50]) <= 1

    more = replace(fewer, X=np.vstack([fewer.X, [9, 9]]), y=np.append(fewer.y, 1))
    bench.draw(more)
    assert rows(own_points(bench.experiment)) == sorted([*rows(whole), [9, 9, 1]])
    assert bench.experiment.points.X[-1].tolist() == [9, 9]

    bench.draw(NO_POINTS)
    bench.draw(more.take(np.arange(1, 2000)))  # the plane's Undo knows only what was on screen
    assert len(own_points(bench.experiment)) == 2500


def test_clouds_share_their_settings_but_not_their_preparation():
    bench = Bench()
    bench.set_value("separation", 1)
    bench.choose_source("xor")
    bench.set_value("features", "product")
    bench.set_value("n", 30)
    bench.choose_source("blobs")
    assert bench.experiment == from_link("separation=1&n=30")
    bench.choose_source("xor")
    assert bench.experiment.preparation.features == "product"


@pytest.mark.parametrize(
    ("name", "value", "stays"),
    [("seed", 3, False), ("n", 70, False), ("resample", True, False), ("separation", 2, True)],
)
def test_flips_last_as_long_as_their_points_and_can_be_brought_back(name, value, stays):
    flipped = from_link("flip=3.17")
    bench = Bench(flipped)
    bench.set_value(name, value)
    assert bool(bench.experiment.preparation.flip) == stays
    assert bench.earlier == ([] if stays else [flipped])


@pytest.mark.parametrize("race", ["algo=cw&algo=arow", "algo=cw&algo=arow&data=rings"])
def test_a_single_flip_outlives_a_look_at_another_race(race):
    bench = Bench(from_link("flip=3.4"))
    bench.set_value("flip", (3,))
    assert not bench.retrievable  # that one was taken back by a click
    bench.use(from_link(race))
    assert bench.retrievable == [from_link("flip=3")]


def test_a_table_takes_the_names_of_its_own_classes():
    table = TypedTable.of(replace(some_points(2), classes=("yes", "no")))
    points = table.retyped([*table.rows, *rows_in([["1", "1", "YES"], ["2", "2", "no"]])]).points
    assert points.y.tolist() == [-1, 1, -1, 1] and points.classes == ("yes", "no")


@pytest.mark.parametrize(
    ("param", "entry", "values"),
    [
        (LEARNERS["pa1"].C, "０．５", [0.5]),
        (LEARNERS["pa1"].C, "1,000", [1000]),
        (LEARNERS["pa1"].C, "0,125", [0.125]),
        (LEARNERS["pa1"].C, "1,250", [1.25, 1250]),
        (LEARNERS["pa1"].C, "1 1/4", [1.25]),
        (LEARNERS["smo"].C, "inf", [np.inf]),
        (Blobs.n, "1,250", [1250]),
        (Blobs.n, "１ ０００", [1000]),
        (Blobs.separation, "1,250", [1.25]),
        (Blobs.n, "many", []),
    ],
)
def test_a_number_box_reads_what_people_type(param, entry, values):
    assert values_for(param, entry) == values


def busy_work(seed):
    chance, bench = random.Random(seed), Bench()
    moves = [
        lambda: bench.choose_source(chance.choice(list(SOURCES))),
        lambda: bench.choose_learner(chance.choice(list(LEARNERS))),
        lambda: bench.use_points(some_points(chance.choice([3, 250]), chance.randrange(9))),
        lambda: bench.set_value("flip", (1, 2)),
        lambda: bench.set_value("standardise", True),
        lambda: bench.type_rows(FIVE),
        lambda: bench.look_at("mit", preset("mit")),
        bench.come_back,
    ]
    for move in chance.choices(moves, k=12):
        move()
    practice = {"pa-2": Progress(2, 1, (-0.72, 1.42, 1.86))}
    return Work({"experiment": bench}, {"compare": "view=overlay"}, practice, "ja")


@pytest.mark.parametrize("seed", range(20))
def test_stored_work_comes_back_whole(seed):
    work = busy_work(seed)
    back = from_pieces(to_pieces(work))
    (bench,), (again,) = work.benches.values(), back.benches.values()
    assert (again.experiments, again.visit) == (bench.experiments, bench.visit)
    assert again.table.text == bench.table.text and replace(back, benches=work.benches) == work


def test_work_that_was_stored_in_version_1_opens():
    work = from_pieces(json.loads((ROOT / "tests/fixtures/work-v1.json").read_text("utf-8")))
    main, homework = work.benches["experiment"], work.benches["homework"]
    assert work.whole and (work.language, work.settings) == ("ja", {"compare": "view=overlay"})
    assert main.experiment == from_link("algo=pa1&C=0.5&data=moons&flip=3.17")
    assert main.left["own"].points.classes == ("白", "赤")
    assert main.earlier[0].points.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert main.learners[0, "svm"].eta == 0.05 and work.practice["pa-2"].solved == 2
    assert (homework.visit.name, homework.experiment) == ("li_hang", preset("li_hang"))
    homework.come_back()
    assert [row["x2"] for row in homework.table.rows] == ["5/2", "0", "1", "2", ""]


def test_a_missing_piece_costs_only_its_own_part():
    bench = with_own(3)
    bench.use_points(some_points(9, seed=1))
    *kept, _ = to_pieces(Work({"experiment": bench})).items()
    work = from_pieces(dict(kept))
    assert not work.whole and work.benches["experiment"].experiments == bench.experiments[:-1]


def test_damaged_work_is_refused_or_usable():
    chance, junk = random.Random(0), ["", "null", "[]", "{}", "-1", "1e999", '"x"', "[[]]", "true"]
    for trial in range(300):
        pieces = to_pieces(busy_work(trial % 5))
        name = chance.choice([INDEX, *pieces])
        text, at = pieces[name], chance.randrange(len(pieces[name]))
        start = text.find(":", at) + 1
        end = min(k for mark in ",}" for k in [text.find(mark, start) % len(text)])
        pieces[name] = text[:start] + chance.choice(junk) + text[end:]
        try:
            work = from_pieces(pieces)
        except InputError:
            continue
        for bench in work.benches.values():
            assert all(np.isfinite(each.points.X).all() for each in bench.experiments)
        assert to_pieces(work)


@pytest.mark.parametrize(
    ("pieces", "code"),
    [
        ({INDEX: '{"format": "marginlab-work", "version": 3}'}, "saved_newer"),
        ({INDEX: "x" * 21 * 2**20}, "saved_large"),
        ({INDEX: 1}, "saved_damaged"),
    ],
    ids=["newer", "large", "not text"],
)
def test_work_that_cannot_be_read_says_why(pieces, code):
    with pytest.raises(InputError) as refusal:
        from_pieces(pieces)
    assert refusal.value.code == code
