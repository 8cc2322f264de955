"""A student who works a sheet in exact fractions, from the rules as the sheet words them.

It shares no code with the learners or the marker. It takes from a task only what is printed: the
points, the start and the course's conventions.
"""

import math
import random
from dataclasses import dataclass, field
from fractions import Fraction

NAMES = ("w1", "w2", "b")


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def root(value):
    return Fraction(math.sqrt(value))


@dataclass(frozen=True)
class Style:
    """How numbers are written, and which of them the student goes on with."""

    places: int = 0  # none for fractions
    cuts: bool = False
    carries: str = "written"  # or "exact", "three places", or "either"
    mixes: bool = False  # fractions and decimals, at random
    is_casual: bool = False  # with a decimal comma and no zeros at the end, or as a mixed number

    def rounded(self, value, places):
        whole = int(abs(value) * 10**places + (0 if self.cuts else Fraction(1, 2)))
        return Fraction(whole if value > 0 else -whole, 10**places)

    def note(self, value, chance):
        """What is typed, and what is kept."""
        value = Fraction(value)
        if not self.places or (self.mixes and chance.random() < 0.5):
            if value.denominator > 10**9:  # a root has no fraction
                return Style(4).note(value, chance)
            whole, rest = divmod(abs(value), 1)
            is_mixed = self.is_casual and whole and rest
            return f"{'- ' * (value < 0)}{whole} {rest}" if is_mixed else str(value), value
        written = self.rounded(value, self.places)
        typed = f"{float(written):.{self.places}f}"
        kept = {"written": written, "exact": value, "three places": Style().rounded(value, 3)}
        kept["either"] = chance.choice([written, value])
        casual = typed.rstrip("0").rstrip(".").replace(".", ",")
        return casual if self.is_casual else typed, kept[self.carries]


FRACTIONS = Style()
STYLES = {
    "fractions": FRACTIONS,
    "mixed numbers": Style(is_casual=True),
    "2 places": Style(2),
    "2 places, calculator": Style(2, carries="exact"),
    "2 places, 3 on paper": Style(2, carries="three places"),
    "2 places, either": Style(2, carries="either", is_casual=True),
    "cut off": Style(2, cuts=True),
    "cut off, calculator": Style(2, cuts=True, carries="exact"),
    "3 places": Style(3),
    "fractions and decimals": Style(2, carries="exact", mixes=True),
}


class Problem:
    """The rule of one problem, part by part. `slips` is a set of names, empty for the rule."""

    def __init__(self, task):
        self.rule, course = task.rule, task.training
        self.tie, self.bias_form, self.is_held = course.tie, course.bias_form, not course.learn_bias
        self.is_doubled = self.rule == "perceptron" and course.labels == "difference"
        self.is_many, self.shrinks = (
            self.rule == "multi_perceptron",
            self.rule in ("svm", "pegasos"),
        )
        self.points = [[int(a), int(b), 1] for a, b in task.X]
        self.labels = [int(y) for y in task.y]
        self.start = [Fraction(int(v)) for v in task.start.ravel()]

    def scores(self, t, w, slips):
        (x1, x2, _), y = self.points[t], self.labels[t]
        w = self.start if "score_stale" in slips else w
        if "score_shrunk" in slips:
            w = self.weights(t, w, False, 0, set())
        x = [x2, x1, 1] if "score_swapped" in slips else [x1, x2, 1]
        x = [x2, 1, x1] if "score_order" in slips else x
        x[2] *= 0 if "score_bias" in slips else -1 if "score_bias_sign" in slips else 1
        sign = y if "score_margin" in slips else -1 if "score_sign" in slips else 1
        return [sign * dot(w[k : k + 3], x) for k in range(0, len(w), 3)]

    def decision(self, t, scores, slips):
        """Whether it updates, or the class that it predicts."""
        if self.is_many:
            best = (min if "smallest_score" in slips else max)(scores)
            return [k for k, s in enumerate(scores) if s == best][-("tie_last" in slips)]
        y = self.labels[t]
        m = scores[0] if "score_is_signed" in slips else y * scores[0]
        if self.rule in ("perceptron", "pocket"):
            on_line = self.tie == "mistake" or (y < 0) == (self.tie == "positive")
            updates = m < 0 or (m == 0 and on_line and "tie_ignored" not in slips)
        elif slips & {"only_mistakes", "loss_target"}:
            updates = m < 0
        else:
            updates = m < 1 or (m == 1 and self.tie == "mistake" and self.rule != "pa")
        if "always" in slips:
            return self.rule != "pa" or m != 1
        if "output_zero" in slips:
            return updates or y < 0
        return (
            not updates if "inverted" in slips else updates and (y > 0 or "label_zero" not in slips)
        )

    def size(self, t, w, score, slips):
        """Of a step of PA."""
        (x1, x2, _), one = self.points[t], int(not self.is_held)
        m = score if "score_is_signed" in slips else self.labels[t] * score
        loss = 1 + m if "loss_sign" in slips else -m if "loss_target" in slips else 1 - m
        square = x1 * x1 + x2 * x2
        norms = {
            "norm_bias": square,
            "norm_held": square + 1,
            "norm_root": root(square + one),
            "norm_both": root(square),
            "norm_missing": 1,
            "norm_twice": (square + one) ** 2,
            "norm_sum": (x1 + x2 + one) ** 2,
            "norm_absolute": abs(x1) + abs(x2) + one,
            "norm_weights": dot(w, w),
        }
        return Fraction(loss) / (next((norms[k] for k in norms if k in slips), 0) or square + one)

    def rates(self, t):
        """What is kept of the old weights, and the step size."""
        pegasos = 1 - Fraction(1, t + 1), Fraction(2, t + 1)
        return {"svm": (Fraction(1, 2), 1), "pegasos": pegasos}.get(
            self.rule, (1, 1 + self.is_doubled)
        )

    def weights(self, t, w, decision, size, slips, rounded=lambda rate: rate):
        (x1, x2, _), y = self.points[t], self.labels[t]
        is_held = self.is_held and not slips & {"held_moved", "held_learnt"}
        x = [x2, x1, 1] if "pull_swapped" in slips else [x1, x2, 1]
        x[2] *= not (is_held or slips & {"pull_bias", "pull_bias_kept"})
        x = [x[1], x[2], x[0]] if "pull_order" in slips else x
        if self.is_many:
            return self.class_weights(w, x, y, decision, slips)
        kept, eta = map(rounded, self.rates(t))
        size = bool(decision) * (size if self.rule == "pa" else eta)
        size /= Fraction(dot(x, x) if "divided_later" in slips else 1)
        sizes = [bool(decision) if slips & {"pull_size", "pull_halved"} else size] * 3
        sizes[2] = bool(decision) if "bias_size" in slips else sizes[2]
        signs = [1 if "pull_label" in slips else -y if "pull_sign" in slips else y] * 3
        signs[2] *= y if "bias_label" in slips else -1 if "bias_sign" in slips else 1
        pull = [a * b * c for a, b, c in zip(sizes, signs, x, strict=True)]
        if "replaced" in slips and decision:
            return [*pull[:2], w[2] if is_held else pull[2]]
        spares = "shrunk_when_passive" if decision else "shrunk_on_updates"
        keep = [
            1 if slips & {"unshrunk", spares} else 2 - kept if "shrunk_sign" in slips else kept
        ] * 3
        is_spared = self.is_held and not slips & {"held_shrunk", "held_learnt"}
        keep[2] = 1 if is_spared or slips & {"bias_unshrunk", "pull_bias_kept"} else keep[2]
        last = "shrunk_last" in slips
        return [k * (a + p) if last else k * a + p for k, a, p in zip(keep, w, pull, strict=True)]

    def class_weights(self, w, x, y, said, slips):
        signs = [0, 0, 0]
        if said != y:
            signs = [-("push_all" in slips)] * 3
            signs[y], signs[said] = "push_only" not in slips, -("pull_only" not in slips)
        flip = -1 if "class_sign" in slips else 1
        return [w[k] + flip * signs[k // 3] * x[k % 3] for k in range(9)]

    def errors(self, w, slips=frozenset()):
        zero = -1 if self.tie == "negative" else 1
        pairs = [(dot(w, x), y) for x, y in zip(self.points, self.labels, strict=True)]
        wrong = sum(
            y * s < 0 or (s == 0 and (y != zero or "pocket_line" in slips)) for s, y in pairs
        )
        return len(pairs) - wrong if "errors_inverted" in slips else wrong

    def pockets(self, errors, fewest, slips):
        is_tie = errors == fewest and "pocket_ties" in slips
        return errors < fewest or is_tie or "always_pocketed" in slips


@dataclass
class Work:
    rows: list = field(default_factory=list)  # as they are typed
    # For each step and part: what the student got, and what any set of slips would have given.
    parts: list = field(default_factory=list)
    updates: list = field(default_factory=list)

    def differs(self, slips, other=frozenset()):
        """The steps at which these slips change a number, given the student's earlier ones."""
        return [
            t
            for t, step in enumerate(self.parts)
            if any(under(slips) != under(other) for _, under in step.values())
        ]


def worked(task, style=FRACTIONS, slips=frozenset(), spoil=lambda t, part, value: value):
    """`spoil` may change any part of a step, and the student goes on from what it gives."""
    problem, chance, work = Problem(task), random.Random(task.X.tobytes()), Work()
    w = problem.start
    fewest = 0 if problem.is_many else problem.errors(w)
    for t, y in enumerate(problem.labels):
        w, fewest = step(problem, t, w, fewest, style, slips, spoil, chance, work)
        work.updates.append(
            work.rows[t].get("updates", "") == "yes"
            or (problem.is_many and work.rows[t]["prediction"] != "ABC"[y])
        )
    return work


def step(problem, t, w, fewest, style, slips, spoil, chance, work):
    row, parts = {}, {}
    work.rows.append(row)
    work.parts.append(parts)

    def part(name, under):
        parts[name] = spoil(t, name, under(slips)), under
        return parts[name][0]

    def noted(box, value):
        sign = -1 if box[0] == "b" and problem.bias_form == "threshold" else 1
        row[box], kept = style.note(sign * value, chance)
        return sign * kept

    def rounded(rate):
        return style.note(rate, chance)[1]

    rows = ["_A", "_B", "_C"] if problem.is_many else [""]
    scores = part("score", lambda s: problem.scores(t, w, s))
    scores = [noted(f"score{each}", score) for each, score in zip(rows, scores, strict=True)]
    decision, size = part("decision", lambda s: problem.decision(t, scores, s)), 0
    if problem.is_many:
        row["prediction"] = "ABC"[decision]
    else:
        row["updates"] = "yes" if decision else "no"
    if problem.rule == "pa":
        row["step_size"] = ""
        if decision:
            size = noted("step_size", part("step_size", lambda s: problem.size(t, w, scores[0], s)))
    rates = {rate: rounded(rate) for rate in problem.rates(t)}
    new = part("weights", lambda s: problem.weights(t, w, decision, size, s, rates.get))
    boxes = [name + each for each in rows for name in NAMES]
    row |= dict.fromkeys(boxes, "")
    if new != w:  # the sheet says that weights which stay can be left empty
        new = [noted(box, value) for box, value in zip(boxes, new, strict=True)]
    if problem.rule == "pocket":
        row |= {"errors": "", "pocket": ""}
        if decision:
            errors = part("errors", lambda s: problem.errors(w if "errors_before" in s else new, s))
            is_kept = part("pocket", lambda s: problem.pockets(errors, fewest, s))
            row |= {"errors": str(errors), "pocket": "yes" if is_kept else "no"}
            return new, errors if is_kept else fewest
    return new, fewest
