"""Marks simulated students, and prints the tables of docs/contributor/testing.md.

python -m tests.grading.simulation [SHEETS FOR EACH COURSE]
"""

import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product

import numpy as np

from marginlab.grading.marks import marks_of
from marginlab.grading.tasks import PLANS, tasks_for
from marginlab.homework.courses import COURSES
from tests.grading.solver import STYLES, Problem, Style, worked

SHEETS = 34  # for each course and learner
SIMULATED = ("plain", "mit", "ntu", "mitchell", "aima", "threshold")
DECIMALS = [name for name, style in STYLES.items() if style.places]

SCORES = "score_bias score_stale score_swapped"
SIGNS = "score_margin score_margin+score_is_signed score_sign score_bias_sign"
PULLS = "pull_sign pull_bias bias_label bias_sign pull_label replaced pull_swapped"
LINEAR = (
    f"{SCORES} {SIGNS} {PULLS} score_bias+pull_bias score_swapped+pull_swapped always label_zero"
)
SHRINKING = (
    "inverted only_mistakes only_mistakes+shrunk_on_updates score_shrunk unshrunk bias_unshrunk"
    " pull_bias_kept shrunk_last shrunk_on_updates shrunk_when_passive shrunk_sign"
)
NORMS = "bias root both missing twice sum absolute weights"
# Each habit is one idea, which may spoil several parts of a step.
HABITS = {
    "perceptron": f"{LINEAR} inverted output_zero",
    "pocket": f"{LINEAR} inverted pocket_ties always_pocketed errors_before errors_inverted",
    "svm": f"{LINEAR} {SHRINKING}",
    "pegasos": f"{LINEAR} {SHRINKING} pull_size bias_size",
    "pa": f"{LINEAR} {' '.join(f'norm_{each}' for each in NORMS.split())} only_mistakes loss_sign"
    " loss_target pull_size bias_size norm_bias+pull_bias score_bias+norm_bias+pull_bias"
    " norm_missing+divided_later",
    "multi_perceptron": f"{SCORES} smallest_score class_sign pull_only push_only push_all"
    " pull_bias_kept score_bias+pull_bias_kept",
}
PAIRS = {
    "perceptron": ("score_bias pull_sign", "pull_sign bias_label"),
    "pocket": ("score_bias_sign pull_label",),
    "svm": ("bias_unshrunk pull_sign", "score_shrunk bias_label"),
    "pegasos": ("only_mistakes bias_unshrunk",),
    "pa": ("norm_bias pull_sign", "score_bias_sign norm_missing"),
    "multi_perceptron": ("score_bias pull_only",),
}


def habits_for(problem):
    names = HABITS[problem.rule].split() + ["pull_halved"] * problem.is_doubled
    if problem.bias_form == "first":
        names += ["score_order+pull_order"]
    if problem.is_held:
        names += ["held_moved+norm_held"] + ["held_shrunk", "held_learnt"] * problem.shrinks
    return {name: frozenset(name.split("+")) for name in names}


def tasks(sheets, rules=PLANS, courses=SIMULATED):
    for rule, course, k in product(rules, courses, range(sheets)):
        yield next(tasks_for("simulation", f"{course} {k}", rule, COURSES[course]))


def places_in(entry):
    return len(entry.replace(",", ".").partition(".")[2].rstrip("0"))


def at(step, part, change):
    return lambda t, name, value: change(value) if (t, name) == (step, part) else value


def one_of(k, change):
    return lambda values: [change(v) if j == k % len(values) else v for j, v in enumerate(values)]


def single_errors(problem, right, chance):
    """Each is made once, at a random step."""
    steps, k = range(len(problem.labels)), chance.randrange(9)
    t, pulled = chance.choice(steps), chance.choice([t for t in steps if right.updates[t]])
    off = chance.choice([-3, -2, -1, 1, 2, 3])
    yield "a score out by 1 to 3", at(t, "score", one_of(k, lambda v: v + off))
    yield "a score with the wrong sign", at(t, "score", one_of(k, lambda v: -v or 1))
    yield "a weight out by 1 to 3", at(pulled, "weights", one_of(k, lambda v: v + off))
    yield "a weight out by 0.2", at(pulled, "weights", one_of(k, lambda v: v + Fraction(1, 5)))
    yield "a weight with the wrong sign", at(pulled, "weights", one_of(k, lambda v: -v or 1))
    other = (lambda v: (v + 1) % 3) if problem.is_many else (lambda v: not v)
    yield "a wrong decision", at(t, "decision", other)
    if problem.rule == "pa":
        yield "a wrong step size", at(pulled, "step_size", lambda v: v + Fraction(1, 4))
    if problem.rule == "pocket":
        yield "errors miscounted", at(pulled, "errors", lambda v: (v + 2) % 6)


def easiest_weights(problem, candidates):
    """Those after step 1 under which fewest of the later points need an update."""

    def work(w):
        later = range(1, len(problem.labels))
        said = [(t, problem.decision(t, problem.scores(t, w, set()), set())) for t in later]
        return sum(d != problem.labels[t] if problem.is_many else d for t, d in said)

    return min(candidates, key=work)


def guesses(task, problem, right, chance):
    """Rows from a student who cannot work an update, though they may work out a score."""
    size, rows = len(problem.start), right.rows

    def never(t, part, value):
        return (problem.labels[t] if problem.is_many else False) if part == "decision" else value

    def filled(entry, says):
        choices = {"updates": says, "pocket": says, "prediction": lambda: chance.choice("ABC")}
        return [{box: choices.get(box, entry)() for box in row} for row in rows]

    def staying(spoil):
        return lambda t, part, v: problem.start if part == "weights" else spoil(t, part, v)

    def after(w):
        """These weights are made up in step 1, and every step is “No”."""
        first = at(0, "weights", lambda _: w)
        return worked(task, spoil=lambda t, part, v: never(t, part, first(t, part, v))).rows

    yield "zeros and “No”", filled(lambda: "0", lambda: "no")
    yield "zeros and “Yes”", filled(lambda: "0", lambda: "yes")
    yield (
        "random numbers",
        filled(lambda: str(chance.randint(-5, 5)), lambda: chance.choice(["yes", "no"])),
    )
    yield "the start copied, “No” throughout, right scores", worked(task, spoil=staying(never)).rows
    yield (
        "the start copied, right scores and decisions",
        worked(task, spoil=staying(lambda t, p, v: v)).rows,
    )
    pool = [[Fraction(8 * chance.randint(-3, 3)) for _ in range(size)] for _ in range(40)]
    yield "made-up weights, then “No”, right scores", after(easiest_weights(problem, pool))
    spoil = at(0, "weights", lambda _: easiest_weights(problem, pool))
    yield "made-up weights, then the rule", worked(task, spoil=spoil).rows
    first = right.parts[0]["weights"][0]
    pool = [one_of(k, lambda _, v=v: Fraction(v))(first) for k in range(size) for v in (-60, 60)]
    yield "one huge weight, then “No”, right scores", after(easiest_weights(problem, pool))
    yield "weights of 0, then “No”", after([Fraction(0)] * size)
    other = next(tasks_for("a classmate", str(chance.random()), task.rule, task.training))
    yield "a classmate's answers", worked(other).rows


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    style: str
    task: object
    rows: list
    work: object = None
    due: int = 0  # the marks that it should lose


def cases(task, turn):
    """Right work comes in every style. A slip comes in fractions, and in two others by turns."""
    problem, chance, right = (
        Problem(task),
        random.Random(task.start.tobytes() + task.X.tobytes()),
        worked(task),
    )
    for name, style in STYLES.items():
        yield Case("right", name, name, task, worked(task, style).rows)

    def styled(group, name, due, **how):
        for style in ("fractions", *(DECIMALS[next(turn) % len(DECIMALS)] for _ in range(2))):
            work = worked(task, STYLES[style], **how)
            if lost := int(due(work)):
                kind = group if any(work.updates) else "idle"
                yield Case(kind, name, style, task, work.rows, work, lost)

    for name, slips in habits_for(problem).items():
        yield from styled("habit", name, lambda work, s=slips: bool(work.differs(s)), slips=slips)
    entries = (entry for row in worked(task, Style(2)).rows for entry in row.values())
    if any(places_in(entry) > 1 for entry in entries):
        for style in (Style(1), Style(1, carries="exact")):
            work = worked(task, style)
            yield Case("coarse", "coarse", "1 place", task, work.rows, work, 1)
    errors = dict(single_errors(problem, right, chance))
    for name, spoil in errors.items():
        yield from styled("error", name, lambda _: 1, spoil=spoil)
    t = chance.randrange(len(right.rows))
    rows = [dict.fromkeys(row, "") if k == t else row for k, row in enumerate(right.rows)]
    yield Case("error", "a step left blank", "fractions", task, rows, None, 1)

    for pair in PAIRS[task.rule]:
        both = frozenset(pair.split())

        def shown(work, both=both):
            steps = [work.differs(both, both - {each}) for each in both]
            return min(sum(map(bool, steps)), len({*steps[0], *steps[1]}))

        yield from styled("two habits", pair, shown, slips=both)
    slips = frozenset(
        [chance.choice(["score_bias", "class_sign" if problem.is_many else "pull_sign"])]
    )
    spoil = errors["a weight out by 1 to 3"]

    def with_error(work):
        spoilt = {
            t
            for t, step in enumerate(work.parts)
            if step["weights"][0] != step["weights"][1](slips)
        }
        return len(spoilt) + bool({*work.differs(slips)} - spoilt)

    yield from styled(
        "habit and error", f"{min(slips)} and an error", with_error, slips=slips, spoil=spoil
    )
    for name, rows in guesses(task, problem, right, chance):
        yield Case("guess", name, "fractions", task, rows)


def is_true_cause(case, t, mark, slip):
    """Whether the solver, given this cause and the student's earlier numbers, gets their number."""
    if slip.why == "coarse":
        boxes = ("w", "b") if slip.where == "weights" else slip.where
        return all(places_in(e) < 2 for box, e in case.rows[t].items() if box.startswith(boxes))
    got, under = case.work.parts[t][slip.hint if slip.where == "kept" else slip.where]
    named = {s.why for s in mark.slips if s.where == slip.where and s.habit}
    named |= {"unshrunk"} if "left_empty" in named else set()
    named |= {"score_is_signed"} if named & {"score_margin", "unsigned"} else set()
    is_rounded = any("." in entry or "," in entry for row in case.rows for entry in row.values())
    tolerance = 1e-9 if not is_rounded else 1 if case.style == "1 place" else 0.1
    return np.allclose(
        np.array(got, dtype=float), np.array(under(named), dtype=float), 0, tolerance
    )


@dataclass(frozen=True)
class Result:
    case: Case
    marks: list
    flag: object

    @property
    def lost(self):
        return sum(not mark.earns for mark in self.marks)

    @property
    def causes(self):
        return [(t, m, slip) for t, m in enumerate(self.marks) for slip in m.slips if slip.habit]

    @property
    def false_causes(self):
        return [
            each for each in self.causes if self.case.work and not is_true_cause(self.case, *each)
        ]

    @property
    def is_as_due(self):
        return self.lost == self.case.due


def results(tasks):
    turn = count()
    for task in tasks:
        for case in cases(task, turn):
            yield Result(case, *marks_of(task, case.rows))


GROUPS = {
    "right": "Right work, in each of the ten styles",
    "habit": "One habit, wherever it applies",
    "coarse": "Right work, to one decimal place",
    "error": "One error, or one step left blank",
    "two habits": "Two habits",
    "habit and error": "A habit and an error",
    "idle": "Slips that leave no update at all",
}


def tables(results):
    """In Markdown: the marks that slips lose, and those that guesses earn."""
    counts, earned, works = defaultdict(Counter), defaultdict(list), defaultdict(set)
    causes = false_causes = 0
    for each in results:
        case = each.case
        row = counts[case.name if case.group == "guess" else case.group]
        row.update({"all": 1, min(each.lost, 3): 1, "due": each.is_as_due, "flag": bool(each.flag)})
        if case.group == "guess":
            earned[case.name].append((len(each.marks) - each.lost, len(each.marks)))
        elif case.work:
            if case.group != "coarse":
                works[case.task, case.name].add(each.lost)
            causes, false_causes = causes + len(each.causes), false_causes + len(each.false_causes)
    yield "| Work | Problems | Lost 0 | 1 | 2 | 3 or more | As the rules say | Flagged |"
    yield "|---|" + "--:|" * 7
    for group, name in GROUPS.items():
        cells = (f"{counts[group][key]:,}" for key in ("all", 0, 1, 2, 3, "due", "flag"))
        yield f"| {name} | {' | '.join(cells)} |"
    yield "\n| Guess | Problems | Share of marks earned | Most in one problem | Flagged |"
    yield "|---|" + "--:|" * 4
    for name, pairs in earned.items():
        got, out_of = np.array(pairs).T
        cells = f"{len(got):,} | {got.sum() / out_of.sum():.1%} | {got.max()}"
        yield f"| {name[0].upper()}{name[1:]} | {cells} | {counts[name]['flag']:,} |"
    unlike = sum(len(lost) > 1 for lost in works.values())
    yield f"\nCauses named: {causes:,}. Of those, false: {false_causes:,}."
    yield f"Slips made in several styles: {len(works):,}. Marked differently in one: {unlike:,}."


if __name__ == "__main__":
    print(*tables(results(tasks(int(sys.argv[1]) if sys.argv[1:] else SHEETS))), sep="\n")
