"""A user's own code, run in their browser's sandbox. No server imports this.

`web/coding/workbench.js` asks for each stage by itself, since only some run the user's code, and
those get less time.
"""

import re
from dataclasses import dataclass, replace
from inspect import isclass, isfunction
from typing import Any

import numpy as np

from learners import InputError, Learner, Trace
from learners.options import TIES
from marginlab.checking import OTHER_VALUES, check
from marginlab.checking.report import Report
from marginlab.checking.rules import each_valid
from marginlab.checking.wording import figures
from marginlab.coding.following import FILE, Failure, Follower, refuse_gaps
from marginlab.experiment import Experiment
from marginlab.experiment.link import from_link
from marginlab.service import request_in
from marginlab.service.messages import message_in
from marginlab.shows.building import raced, show_of
from marginlab.shows.editing import editing_of
from marginlab.shows.experiments import frame_of, with_unseen
from marginlab.shows.runs import run_for
from marginlab.text import Catalogue
from marginlab.views.answer import answer
from marginlab.views.playground import Playground

MOST_STEPS, MOST_ENTRIES = 3000, 4
OTHER_DATA = ("blobs", "narrow", "overlap", "imbalanced", "outlier", "xor", "iris")
RULE = re.compile(r"^def update\(\s*self\b", re.MULTILINE)


@dataclass
class Bench:
    """What one stage leaves for the next."""

    experiment: Any = None
    own: Experiment | None = None
    trace: Trace | None = None
    entries: tuple[Any, ...] = ()  # of a whole program, the likeliest first


bench = Bench()


def staged(stage: str, body: bytes, text: Catalogue) -> dict[str, Any]:
    message, own = message_in(body)
    try:
        if stage == "prepare":
            page: Any = answer(Playground, request_in(message, own)).page
            return prepared(page.experiment, message["data"], text)
        if stage == "run":
            return ran(message["code"], text)
        return shown(message["race"], text) if stage == "show" else checked(text)
    except InputError as error:
        return {"failure": text.error(error)}
    except Failure as failure:
        return {"failure": failure.in_words(text), "line": failure.line}


def prepared(experiment: Experiment, data: str, text: Catalogue) -> dict[str, Any]:
    """The rule is handed labels of ±1, whatever the notation on the page."""
    single = experiment.only(0).with_value("labels", "signs")
    if data in OTHER_DATA:
        other = from_link(f"data={data}&tie={single.training.tie}")
        single = replace(other, learners=single.learners)
    count = len(single.points)
    if count > MOST_STEPS:
        return {"failure": text("lab.code.too_many", limit=MOST_STEPS)}
    if not (single.training.until_clean or single.source.is_stream):
        single = single.with_value("passes", min(single.training.passes, MOST_STEPS // count))
    bench.experiment = single
    return {"data": {key: text(f"source.{key}") for key in OTHER_DATA}}


def ran(code: str, text: Catalogue) -> dict[str, Any]:
    original, follower = bench.experiment.learner, Follower(code)
    editing, names = editing_of(original), dict[str, Any](__name__="your_code")
    if not editing:
        return {"failure": text("lab.code.not_editable")}
    bench.own, bench.entries = None, ()
    with follower.following():
        if not RULE.search(code):
            exec(compile(code, FILE, "exec"), names)
            bench.entries = entries_in(names)
            return {"isProgram": True, "printed": follower.printed}
        refuse_gaps(code)
        for part, name in ((editing["head"], "head"), (code, FILE), (editing["tail"], "tail")):
            exec(compile(part, name, "exec"), names)
        follower.update = names["update"].__code__
        names["MyRule"].__name__ = "update"  # as `check` is to call it
        own = replace(bench.experiment, learners=(names["MyRule"](**original.values),))
        trace = own.run(max_steps=MOST_STEPS)
    follower.check_sizes(trace)
    bench.own, bench.trace = own, replace(trace, workings=follower.workings(trace))
    return {"printed": follower.printed}


def entries_in(names: dict[str, Any]) -> tuple[Any, ...]:
    """What is written last usually calls the rest."""
    made = [each for each in names.values() if isclass(each) or isfunction(each)]
    own = [each for each in made if each.__module__ == names["__name__"]]
    return tuple(sorted(own, key=isclass)[::-1][:MOST_ENTRIES])


def shown(is_race: bool, text: Catalogue) -> dict[str, Any]:
    assert bench.own and bench.trace
    original = bench.experiment.run(max_steps=MOST_STEPS)
    runs = [with_unseen(run_for(bench.own, bench.trace, text), bench.own)]
    step, name = first_difference(bench.trace, original), text.learner(original.learner)
    runs[0]["name"] = text("lab.code.yours")
    words = difference_in_words(bench.trace, original, text)
    if step:  # The original's proof says nothing of another rule.
        runs[0] |= {"bound": None, "premises": None}
    if is_race:
        runs = raced([*runs, run_for(bench.experiment, original, text)])
        own, other = (int(run["wrongBefore"].sum()) for run in runs)
        result = text("lab.code.raced", own=own, other=other, learner=name)
        words = result if step else f"{result} {words}"
    show = show_of(runs, text, frame=frame_of(bench.experiment))
    return {"show": show, "differs": step, "words": words}


def first_difference(own: Trace, original: Trace) -> int:
    """From 1, or 0 if there is none."""
    pairs = enumerate(zip(own.trained_weights, original.trained_weights, strict=False))
    return next((t for t, (a, b) in pairs if not np.allclose(a, b, rtol=1e-7, atol=1e-12)), 0)


def difference_in_words(own: Trace, original: Trace, text: Catalogue) -> str:
    step, name = first_difference(own, original), text.learner(original.learner)
    mine, theirs = (figures(each.trained_weights[step]) for each in (own, original))
    key = "differs" if step else "same"
    return text(f"lab.code.{key}", step=step, learner=name, mine=mine, theirs=theirs)


def checked(text: Catalogue) -> dict[str, Any]:
    """The `verdict` is about the picture on screen, and the `case` is a small one of `check`'s."""
    learner: Learner = bench.experiment.learner
    if not bench.own:
        return (
            program_verdict(learner, text)
            if bench.entries
            else {"failure": text("lab.code.nothing")}
        )
    assert bench.trace
    original = bench.experiment.run(max_steps=MOST_STEPS)
    report = rule_report(type(bench.own.learner), learner, text)
    if report:
        unlike = [a != b for a, b in zip(bench.trace.updated, original.updated, strict=False)]
        if any(unlike) and not first_difference(bench.trace, original):
            return {"verdict": text("lab.code.wrong_size", step=unlike.index(True) + 1)}
        return {"verdict": report.text, "passed": True}
    cause = report.ending or report.opening
    cause = cause if report.difference else text("lab.code.on_case", cause=cause)
    verdict = f"{difference_in_words(bench.trace, original, text)}\n{cause}"
    return {"verdict": verdict, "case": report.case}


def rule_report(kind: type[Learner], learner: Learner, text: Catalogue) -> Report:
    """It may settle a tie in any way. Other values show a parameter that it has left out."""

    def report(reference: Learner, tie: str) -> Report:
        return check(kind(**reference.values), reference, tie=tie, language=text.language)

    first = report(learner, tie := bench.experiment.training.tie)
    if first.slip == "convention":
        others = ((each, report(learner, each)) for each in TIES if each != tie)
        tie, first = next((each for each in others if each[1]), (tie, first))
    values = {name: value for name, value in OTHER_VALUES.items() if learner.values.get(name)}
    again = (report(each, tie) for each in each_valid(learner, [values] if first else []))
    failed = next((each for each in again if not each), None)
    if failed is not None and failed.slip == "convention":  # a number stands in for a parameter
        return replace(failed, ending=text("lab.code.fixed_number"))
    return first if failed is None else failed


def program_verdict(learner: Learner, text: Catalogue) -> dict[str, Any]:
    """It may have any conventions."""
    options: dict[str, Any] = {"course": "own", "language": text.language}
    tried = []
    for code in bench.entries:
        if report := check(code, learner, **options):
            return {"verdict": report.text, "passed": True}
        tried.append(report)
    best = min(tried, key=lambda each: each.slip in ("uncallable", "unmatched"))
    if best.slip == "other_learner" and best.difference and (cause := best.difference.cause):
        names = {"theirs": text.learner(cause.learner), "right": text.learner(learner)}
        return {"verdict": text("lab.code.other_learner", **names)}
    return {"verdict": f"{best.opening} {best.ending}".strip(), "case": best.case}
