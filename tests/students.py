"""A class that works its sheets in exact fractions, by the rules as the sheets state them."""

import json
from fractions import Fraction

from marginlab.grading.codes import proof_of
from marginlab.grading.roster import Student


def class_of(count):
    return [Student(f"{k:05}", f"Student {k}") for k in range(1, count + 1)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def worked(task, digits=None, slip=lambda t, name, value: value, carries_exact=False):
    """The rows that a student types. `slip` may spoil any number, and they go on from it."""
    training, rule = task.training, task.rule
    points = [[int(a), int(b), 1] for a, b in task.X]
    moving = [1, 1, int(training.learn_bias)]

    def typed(value):
        return f"{float(value):.{digits}f}" if digits else str(value)

    def noted(t, name, value):
        value = slip(t, name, value)
        return Fraction(typed(value)) if digits and not carries_exact else value

    def entries(w, suffix=""):
        bias = -w[2] if training.bias_form == "threshold" else w[2]
        return {
            k + suffix: typed(v) for k, v in zip(("w1", "w2", "b"), (*w[:2], bias), strict=True)
        }

    def errors(w):
        zero = -1 if training.tie == "negative" else 1
        said = [(dot(w, x) > 0) - (dot(w, x) < 0) or zero for x in points]
        return sum(a != b for a, b in zip(said, task.y, strict=True))

    if rule == "multi_perceptron":
        W = [[Fraction(v) for v in row] for row in task.start]
        for t, (x, y) in enumerate(zip(points, map(int, task.y), strict=True)):
            scores = [noted(t, f"score_{c}", dot(w, x)) for c, w in zip("ABC", W, strict=True)]
            said = scores.index(max(scores))
            row = {f"score_{c}": typed(s) for c, s in zip("ABC", scores, strict=True)}
            for k, sign in ((y, 1), (said, -1)) if said != y else ():
                W[k] = [
                    noted(t, f"row{sign}", a + sign * b * m)
                    for a, b, m in zip(W[k], x, moving, strict=True)
                ]
                row |= entries(W[k], f"_{'ABC'[k]}")
            yield row | {"prediction": "ABC"[said]}
        return

    w = [Fraction(v) for v in task.start]
    fewest = errors(w)
    for t, (x, y) in enumerate(zip(points, map(int, task.y), strict=True)):
        score = noted(t, "score", dot(w, x))
        if rule in ("perceptron", "pocket"):
            on_line = training.tie == "mistake" or (y < 0) == (training.tie == "positive")
            updates = y * score < 0 or (score == 0 and on_line)
        else:
            updates = y * score < 1 or (
                y * score == 1 and training.tie == "mistake" and rule != "pa"
            )
        updates = slip(t, "updates", updates)
        kept, size = {
            "svm": (Fraction(1, 2), 1),
            "pegasos": (1 - Fraction(1, t + 1), Fraction(2, t + 1)),
        }.get(rule, (1, 1))
        size *= 2 if rule == "perceptron" and training.labels == "difference" else 1
        row = {"score": typed(score), "updates": "yes" if updates else "no"}
        if rule == "pa" and updates:
            size = noted(t, "step_size", (1 - y * score) / (dot(x, x) - 1 + moving[2]))
            row["step_size"] = typed(size)
        new = [
            kept * a + updates * size * y * b if m else a
            for a, b, m in zip(w, x, moving, strict=True)
        ]
        w = [noted(t, name, value) for name, value in zip(("w1", "w2", "b"), new, strict=True)]
        row |= entries(w) if updates or kept != 1 else {}
        if rule == "pocket" and updates:
            count = slip(t, "errors", errors(w))
            row |= {"errors": str(count), "pocket": "yes" if count < fewest else "no"}
            fewest = min(fewest, count)
        yield row


def signed(document, code):
    """As the answer page signs it, which tests/browser/test_grading.py checks."""
    return json.dumps(document | {"proof": proof_of(code, document)}).encode()


def answer_file(sheet, saved="2027-01-15T09:30:00.000Z", **how):
    document = {"format": "marginlab-answers", "version": 2}
    document |= {"id": sheet.student.id, "sheet": sheet.number, "saved": saved}
    document["answers"] = {task.rule: list(worked(task, **how)) for task in sheet.tasks}
    return f"answers-{sheet.student.id}-{sheet.number}.json", signed(document, sheet.code)


def one_slip(t, name, value):
    """For `slip`: the first score of each problem is far out, on the side that it was."""
    return value * 9 if (t, name) == (0, "score") else value
