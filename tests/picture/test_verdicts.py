"""In random races on any data, each sentence and number is true of `trace.scores`."""

import json
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from learners import EVERY_LEARNER, InputError
from marginlab.analysis.measures import number, percent
from marginlab.data import SOURCES
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment, Training
from marginlab.experiment.link import from_link
from marginlab.figures.engine import evaluate
from marginlab.shows.experiments import race_show, single_show
from marginlab.text import catalogue
from tests.samples import random_part

TEXT = catalogue("en")
# What the player says and marks at each [step, the step that the reader came from].
SCRIPT = """((places) => {
  const { stage, planes } = load("picture/figure.js").staged(show);
  const [plane, verdicts] = [load("picture/plane.js"), load("core/verdicts.js")];
  const { reading, boardKeys } = load("core/measures.js");
  const area = { left: 0, top: 0, right: 400, bottom: 400 };
  const view = load("picture/view.js").View.fitting(area, plane.everything(show), 16);
  const marks = ["sample", "ghost", "update", "result"];
  stage.layers = plane.only(marks);
  const drawn = (runs) => Object.fromEntries(
    plane.planeGroups(new (load("picture/composer.js").Composer)(), stage, runs, view)
      .filter(({ key }) => marks.includes(key))
      .map(({ key, shapes }) => [key, shapes.map(({ text, colour }) => text ?? colour)]));
  const said = places.map(([step, from]) => {
    stage.timeline.seek(step, from);
    return {
      sentence: stage.runs.length > 1
        ? verdicts.raceSentence(stage) : load("core/sentences.js").sentenceOf(stage, stage.run),
      hasMore: verdicts.hasDisagreementAhead(stage),
      board: stage.runs.map((run) =>
        Object.fromEntries(boardKeys(stage.run).map((key) => [key, reading(stage, run, key)]))),
      planes: planes.map(drawn),
    };
  });
  const steps = Array.from({ length: stage.timeline.steps }, (_, t) => t + 1);
  const names = stage.runs.map((run) => load("core/names.js").nameOf(stage, run));
  return { said, names, disagreements: steps.filter((t) => verdicts.disagree(stage, t)) };
})"""
LINKS = [
    "algo=perceptron&algo=averaged&algo=pocket&algo=voted&data=overlap&n=30",
    "algo=perceptron&algo=svm&algo=smo&algo=batch_perceptron&data=xor&n=20",
    "algo=smo&algo=smo&gamma.1=0.5&gamma.2=50&C=10&data=overlap&n=20",
    "algo=pa1&algo=kernel_pa&algo=smo&algo=softmax&data=drift&n=40&noise=0.1&standardise=1",
    "algo=averaged&algo=batch_perceptron&data=drift&n=30&sudden=1&features=bowl&subsample=20",
    "algo=perceptron&algo=kernel_perceptron&algo=pa&n=12&until_clean=1&bias_form=threshold",
    "algo=softmax&algo=multi_perceptron&algo=multi_mira&data=clusters&n=20&noise=0.2",
]


def random_race(seed):
    """Each learner leads one race. Its rivals, the data and every setting are drawn at random."""
    random, kinds = np.random.RandomState(seed), list(EVERY_LEARNER.values())
    while True:
        drawn = [kinds[seed % len(kinds)], *random.choice(kinds, random.randint(1, 4))]
        race = Experiment(
            tuple(random_part(kind, random) for kind in drawn),
            random_part(SOURCES[random.choice(list(SOURCES))], random, 30),
            random_part(Preparation, random).replace(subsample=random.randint(8, 30)),
            random_part(Training, random, 30).replace(until_clean=False, passes=2),
        )
        with suppress(InputError):
            if all(each.run(max_steps=300).status != "iteration_cap" for each in race.each()):
                return race


class Racer:
    """One learner of a race, known only through `trace.scores`."""

    def __init__(self, single, race):
        self.single, self.trace, self.learner = single, single.run(), single.learner
        self.stands = self.learner.is_solver and not all(each.is_solver for each in race.learners)
        self.is_by_sample = any(each.is_online for each in race.learners)
        is_paced = self.is_by_sample and not (self.learner.is_online or self.learner.is_solver)
        self.pace = len(single.points) if is_paced else 1
        self.span = 0 if self.stands else self.pace * self.trace.steps

    def own(self, step):
        return self.trace.steps if self.stands else min(step // self.pace, self.trace.steps)

    def wrong(self, points, step):
        said = self.trace.predicted(self.trace.scores(points.X, self.own(step)))
        return said != points.labels_for(self.learner)

    def misses(self, row, step):
        return bool(self.wrong(self.single.points, step)[row])

    def held_out(self, step):
        """On a stream, the last boundary's points are turned to that of the latest sample."""
        source = self.single.source
        if not source.is_stream:
            return self.single.points.held_out
        whole = source.load()
        numbered = replace(whole, X=np.arange(len(whole))[:, None].repeat(2, axis=1) * 1.0)
        chosen = self.single.preparation.replace(standardise=False, features="raw", flip=())
        rows = chosen.apply(numbered).X[:, 0].astype(int)
        seen = min(step, self.trace.steps) if self.learner.is_online else step
        row = rows[np.clip(seen - 1, 0, len(rows) - 1) if self.is_by_sample else -1]
        now, last = source.boundaries()[[row, -1], :2] @ [1, 1j]
        turned = (whole.held_out.X @ [1, 1j]) * now / last
        fresh = replace(whole.held_out, X=np.column_stack([turned.real, turned.imag]).round(2))
        return self.single.preparation.apply(Points(whole.X, whole.y, held_out=fresh)).held_out

    def board(self, step):
        points, unseen, own = self.single.points, self.held_out(step), self.own(step)
        judged = unseen or points
        wrong, row = self.wrong(judged, step), {"error": percent(self.wrong(points, step).mean())}
        if unseen:
            row["held_out"] = percent(wrong.mean())
        if self.learner.is_online:
            row["mistakes"] = str(sum(self.misses(self.trace.order[t], t) for t in range(own)))
        for key, label in {"recall_positive": 1, "recall_negative": -1}.items():
            if not self.learner.is_multiclass and (judged.y == label).any():
                row[key] = percent((~wrong)[judged.y == label].mean())
        return row

    def final_weights(self):
        """w and b, from the scores of the origin and of one step along each axis."""
        scores = self.trace.scores(np.eye(self.trace.X.shape[1] + 1)[:, :-1])
        w, b, units = scores[:-1] - scores[-1], scores[-1], self.single.points.units
        if units and len(w) == len(units.mean) <= 2:  # The picture's axes are in own units.
            return w / units.spread, b - w @ (units.mean / units.spread)
        return w, b


def named(sentence, names):
    """The runs that a sentence calls wrong."""
    if found := re.search(r"by (.*) only|: (?!all|none|mis)(.*)\.$", sentence):
        listed = f" · {found[1] or found[2]} · "
        return [f" · {name} · " in listed for name in names]
    return [bool(re.search(r"(by|:) all\.", sentence))] * len(names)


def check_result(racer, marks):
    assert not marks["sample"] + marks["update"] + marks.get("ghost", [])
    has_one_w = racer.learner.is_line and not racer.learner.is_multiclass
    assert bool(marks["result"]) == has_one_w
    for label in marks["result"][1:]:  # after its plate
        w, b = racer.final_weights()
        stated = re.fullmatch(r"w = \((.*)\)(?:, (b|w₀|θ) = (.*))?", label)
        assert reads_as(stated[1].split(", ")[0], w[0], b)
        assert reads_as(stated[1].split(", ")[-1], w[-1], b)
        assert reads_as(stated[3] or "0", -b if stated[2] == "θ" else b, b)


def reads_as(text, value, size):
    """But for what is lost in taking a difference of scores."""
    nearby = (value + k * 1e-12 * abs(size) for k in (-1, 0, 1))
    return text in {number(each, digits) for each in nearby for digits in (4, 5)} or (
        abs(value) <= 1e-9 * abs(size)
    )


@pytest.mark.parametrize("case", [*LINKS, *range(len(EVERY_LEARNER))])
def test_a_race_says_what_its_models_predict(case):
    race = from_link(case) if case in LINKS else random_race(case)
    racers = [Racer(single, race) for single in race.each()]
    last, samples = max(racer.span for racer in racers), {}
    for trace in (racer.trace for racer in racers if racer.learner.is_online):
        samples |= dict(enumerate(trace.order, start=1))
    wrong = {
        step: [[racer.misses(row, t) for racer in racers] for t in (step - 1, step)]
        for step, row in samples.items()
    }
    split = [step for step in wrong if any(len(set(each)) > 1 for each in wrong[step])]
    steps = sorted({*split[:3], *split[-1:], *np.linspace(1, last, 5).astype(int).tolist()})
    places = [[0, 0], *([step, step - 1] for step in steps), [last, last]]
    show = race_show(race, TEXT)
    found = evaluate(show, f"{SCRIPT}({json.dumps(places)})")

    assert found["disagreements"] == split
    for (step, _), said in zip(places, found["said"], strict=True):
        assert said["hasMore"] == any(later > step for later in split)
        for racer, row in zip(racers, said["board"], strict=True):
            expected = racer.board(step)
            assert {key: row[key] for key in row.keys() & expected} == {
                key: expected[key] for key in row.keys() & expected
            }
    for step, said in zip(steps, found["said"][1:], strict=False):
        if step not in samples:
            assert not re.search("predict|misclassified|wrong", said["sentence"])
            continue
        (before, after), (now, _, then) = wrong[step], said["sentence"].partition(" Wrong before")
        assert re.match(r"Point (\d+)", now)[1] == str(samples[step] + 1)
        assert named(now, found["names"]) == after
        assert named(then or now, found["names"]) == before
        for was_wrong, marks in zip(before, said["planes"], strict=True):
            halo = [colour for colour in marks["sample"] if colour in ("alert", "update")][-1]
            assert (halo == "alert") == was_wrong
    for racer, marks in zip(racers, found["said"][-1]["planes"], strict=True):
        check_result(racer, marks)


@pytest.mark.parametrize("seed", range(len(EVERY_LEARNER)))
def test_a_run_alone_says_what_its_model_did_and_ends_on_its_result(seed):
    single = random_race(seed).only(0)
    racer = Racer(single, single)
    trace, last = racer.trace, racer.span
    places = [*([step, step - 1] for step in range(max(1, last - 11), last + 1)), [last, last]]
    show = single_show(single, TEXT)
    *moves, end = evaluate(show, f"{SCRIPT}({json.dumps(places)})")["said"]

    check_result(racer, end["planes"][0])
    assert end["sentence"].startswith("The final model")
    assert all(label in end["sentence"] for label in end["planes"][0]["result"][1:])
    if found := re.search(
        r"(?:wrong|misses|miss|misclassified):? (\d+)", show["runs"][0]["ending"]
    ):
        assert int(found[1]) == racer.wrong(single.points, last).sum()
    for (step, _), said in zip(places, moves, strict=False):
        sentence = said["sentence"]
        if trace.iterates is not None:
            assert "working line" in sentence
        elif racer.learner.is_online and ", so " in sentence:
            assert ("misclassified" in sentence) == racer.misses(trace.order[step - 1], step - 1)
        elif racer.learner.is_solver:
            assert sentence.startswith("Points {} and {}".format(*trace.touched[step - 1] + 1))


def test_runs_on_different_samples_get_no_common_verdict():
    shows = [race_show(from_link(f"algo=pa&algo=svm&seed={seed}"), TEXT) for seed in (1, 2)]
    mixed = {**shows[0], "runs": [show["runs"][0] for show in shows]}
    found = evaluate(mixed, f"{SCRIPT}([[5, 4]])")
    assert found["said"][0]["sentence"] == "These runs do not share their samples."
    assert not found["disagreements"]
