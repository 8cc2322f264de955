"""What is said about the marks, in plain text: to the student, and to the teacher."""

from collections import defaultdict

import numpy as np

from marginlab.grading.layout import columns_of
from marginlab.grading.marks import Marked, StepMark
from marginlab.grading.tasks import PLANS, Task
from marginlab.homework.marking import cause_of
from marginlab.text import Catalogue

SIGNS = {"right": "✓", "again": "(✓)"}


def how_marked(text: Catalogue) -> str:
    return text("remark.how")


def sign_of(mark: StepMark) -> str:
    return SIGNS.get(mark.verdict, "✗")


def remark(task: Task, mark: StepMark, text: Catalogue) -> str:
    if mark.shortcut:
        return text(f"remark.unearned.{mark.shortcut.why}", step=mark.shortcut.step + 1)
    if mark.slip and mark.due:
        opening = "remark.again" if mark.earns else f"practice.where.{mark.slip.where}"
        sentences = [text(opening), *(slip.advice(text) for slip in mark.slips)]
        if mark.slip.where != "kept":
            rows, write = task.convention.written(np.atleast_2d(mark.due.weights)), mark.form.vector
            score, weights = write(np.ravel(mark.due.score)), ", ".join(map(write, rows))
            sentences.append(text("remark.due", score=score, weights=weights))
        return " ".join(sentences)
    boxes = [
        f"{column.heading} {symbol}".strip()
        for column in columns_of(task, text)
        for name, symbol in column.boxes.items()
        if name in mark.boxes
    ]
    verdict = "follows" if mark.verdict == "right" and mark.follows else mark.verdict
    return text(f"remark.{verdict}", boxes=", ".join(boxes))


def notes_for_teacher(marked: Marked, text: Catalogue) -> list[str]:
    """Each kind of flag with its problems, and each box that could not be read."""

    def note(why: str, step: int, *rules: str, **values: str) -> str:
        problem = ", ".join(text.learner(PLANS[rule].learner) for rule in rules)
        return text(f"remark.flag.{why}", problem=problem, step=step + 1, **values)

    answers, flagged = marked.submission.answers, defaultdict[tuple[str, int], list[str]](list)
    for flag in marked.flags:
        flagged[flag.why, flag.step].append(flag.rule)
    return [note(*kind, *rules) for kind, rules in flagged.items()] + [
        note("unread", t, rule, typed=" ".join(answers[rule][t][box] for box in mark.boxes))
        for rule, steps in marked.steps.items()
        for t, mark in enumerate(steps)
        if mark.verdict == "unread"
    ]


def slips_made(marked: Marked) -> list[tuple[str, str]]:
    """The rule and the key of each slip, once for each step that shows it.

    A problem that earns nothing was most likely guessed, and says nothing about what to teach.
    """
    return [
        (rule, slip.why if slip.is_likely else slip.hint or "entry")
        for rule, marks in marked.steps.items()
        if marked.points[rule]
        for mark in marks
        for slip in mark.slips
    ]


def slip_name(why: str, text: Catalogue) -> str:
    return cause_of(why, text) or text(f"remark.slip.{why}")
