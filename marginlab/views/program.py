"""Checks the weights that a student's program has printed. The program itself never comes here."""

from typing import Any

import numpy as np

from learners import InputError
from marginlab.cache import cached
from marginlab.checking.forms import convention_of
from marginlab.checking.picture import show_of_difference
from marginlab.checking.rules import hangs_on_rounding
from marginlab.checking.table import MOST_LETTERS, Verdict, judged_table
from marginlab.checking.wording import (
    cause_in_words,
    digits_for,
    figures,
    own_arithmetic,
    right_arithmetic,
    unknown_in_words,
)
from marginlab.data.reading.notes import refusal
from marginlab.experiment import Training
from marginlab.homework.start import start_symbols
from marginlab.homework.worked import Writer, conditions_in, homework_trace
from marginlab.shows.runs import named_points, written
from marginlab.text import Catalogue
from marginlab.views.controls import Control, fold, form, group, prose
from marginlab.views.page import Page, Screen
from marginlab.views.run_page import RunPage
from marginlab.work.output import output_in, output_piece

verdict_on = cached(judged_table)


def program_check(page: RunPage) -> Screen:
    text, experiment, pasted = page.text, page.experiment, output_in(page.content("output") or b"")

    def take(fields: dict[str, str]) -> Page:
        if len(typed := fields.get("pasted", "")) > MOST_LETTERS:
            raise refusal("pasted_long", limit=MOST_LETTERS)
        return page.with_piece(output_piece(typed))

    symbols, show = start_symbols(experiment), None
    box: Control = {"kind": "text", "id": "pasted", "look": "lines", "value": pasted}
    box |= {"label": text("pasted.label", symbols=symbols), "help": text("pasted.help")}
    check: Control = {"kind": "button", "label": text("pasted.check"), "look": "primary submit"}
    try:
        trace = homework_trace(experiment)
        if not pasted.strip():
            conditions = conditions_in(Writer(trace, experiment.convention, ()), text)
            hint = text("pasted.waiting", key=experiment.learner.key)
            told = [prose(f"{text('pasted.help')}\n{conditions}\n{hint}", "info")]
        else:
            told = tell(verdict := verdict_on(experiment, pasted), symbols, text)
            if found := verdict.difference:
                show = page.linked(show_of_difference(found, text, named_points(experiment, text)))
    except InputError as error:
        told = [page.refusal(error)]
    pasting = form("program", [box, check | {"help": text("pasted.check_help")}], take)
    return Screen([group("columns", [pasting, group("plain", told, "verdict")], "program")], show)


def tell(verdict: Verdict, symbols: str, text: Catalogue) -> list[Control]:
    reading, found = text.first(f"pasted.read_{verdict.after}"), verdict.difference
    if not found and verdict.after == "last":
        return [prose(text("pasted.right_last"), "success")]
    if not found:
        partial = text("pasted.partial") * (not verdict.is_whole)
        words = f"{text('pasted.right', count=verdict.rows)} {reading} {partial}"
        return [prose(words, "success")]

    def selecting(options: dict[str, Any]) -> str:
        if "variant" in options:
            return ""  # the page has none
        params = Training.params | verdict.rule.learner.params
        named = (
            written(verdict.rule.learner.key, params[k], v, text, True) for k, v in options.items()
        )
        return text("pasted.controls", options="; ".join(named))

    cause = found.cause and cause_in_words(verdict.rule, found.cause, text, selecting)
    if verdict.rival:
        slip = cause_in_words(verdict.rule, verdict.rival, text, selecting)
        link = "pasted.or_slip" if found.cause and found.cause.slip else "pasted.or"
        cause = f"{cause} {text(link)} {slip}"
    rounding = text("pasted.rounding") * hangs_on_rounding(found.right)
    where = text("pasted.differs" if found.is_first else "pasted.differs_by", step=found.step)
    assert found.right.weights is not None
    pair = convention_of(verdict.rule).written(
        np.array([found.theirs[found.step], found.right.weights[found.step]])
    )
    theirs, due = (
        figures(w if verdict.rule.training.bias else w[..., :-1], digits_for(found)) for w in pair
    )
    compared = text("pasted.compared", symbols=symbols, theirs=theirs, right=due)
    words = f"**{where}** {compared} {cause or unknown_in_words(found, text)} {reading} {rounding}"
    order = text("pasted.bias_last") * (verdict.rule.training.bias_form != "last")
    right = [text("check.right", step=found.step), *right_arithmetic(found, verdict.rule)]
    both = "\n".join([order, *right, "", f"{text('check.yours')}:", own_arithmetic(found)]).strip()
    arithmetic = fold("arithmetic", text("pasted.arithmetic"), [prose(both, "code")])
    return [prose(words, "warning"), arithmetic]
