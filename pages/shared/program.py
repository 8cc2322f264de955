"""Checks the weights that a student's program has printed. The program itself never comes here."""

from typing import Any

import numpy as np
import streamlit as st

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
from marginlab.experiment.link import query_string
from marginlab.homework.start import start_symbols
from marginlab.homework.worked import Writer, conditions_in, homework_trace
from marginlab.shows.building import extended
from marginlab.shows.runs import named_points, written
from marginlab.shows.types import Link
from marginlab.text import Catalogue
from pages.shared import components
from pages.shared.main_area import MainArea
from pages.shared.widgets import mirror

verdict_on = cached(judged_table)


def check_program(area: MainArea) -> None:
    session, experiment = area.session, area.experiment
    text, (box, reply) = session.text, st.columns([2, 3])

    def take(pasted: str) -> None:
        if len(pasted) > MOST_LETTERS:
            raise refusal("pasted_long", limit=MOST_LETTERS)
        session.pasted = pasted

    label = text("pasted.label", symbols=start_symbols(experiment))
    field = mirror(session, "pasted", session.pasted, take)
    box.text_area(label, help=text("pasted.help"), height=132, **field)
    # Leaving the box is what sends it, so the button has nothing more to do.
    box.button(
        text("pasted.check"), type="primary", help=text("pasted.check_help"), key="pasted-check"
    )
    try:
        trace = homework_trace(experiment)
        if not session.pasted.strip():
            conditions = conditions_in(Writer(trace, experiment.convention, ()), text)
            hint = text("pasted.waiting", key=experiment.learner.key)
            reply.info(f"{text('pasted.help')}\n\n{conditions}\n\n{hint}")
            return
        verdict = verdict_on(experiment, session.pasted)
    except InputError as error:
        reply.error(session.explain(error))
        return
    with reply:
        tell(verdict, start_symbols(experiment), text)
    if found := verdict.difference:
        cue = str(hash((experiment, session.pasted)))
        show = show_of_difference(found, text, named_points(experiment, text), cue)
        query = query_string(area.query)
        link = Link(query=query, whole=experiment.source.fits_in_link)
        st.space(2)
        components.player("exercises-program", extended(show, link=link), lambda _: None)


def tell(verdict: Verdict, symbols: str, text: Catalogue) -> None:
    reading, found = text.first(f"pasted.read_{verdict.after}"), verdict.difference
    if not found and verdict.after == "last":
        st.success(text("pasted.right_last"))
        return
    if not found:
        partial = text("pasted.partial") * (not verdict.is_whole)
        st.success(f"{text('pasted.right', count=verdict.rows)} {reading} {partial}")
        return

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
    st.warning(
        f"**{where}** {compared} {cause or unknown_in_words(found, text)} {reading} {rounding}"
    )
    order = text("pasted.bias_last") * (verdict.rule.training.bias_form != "last")
    with st.popover(text("pasted.arithmetic"), key="pasted-arithmetic"):
        right = [text("check.right", step=found.step), *right_arithmetic(found, verdict.rule)]
        st.text("\n".join([order, *right, "", f"{text('check.yours')}:", own_arithmetic(found)]))
