"""The second half of the teacher's page: marks, and the teacher's decisions about them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from learners import InputError
from marginlab.data.reading.notes import listed
from marginlab.grading import jobs
from marginlab.grading.archives import check_size
from marginlab.grading.decisions import (
    LONGEST_REMARK,
    Decision,
    decisions_in,
    decisions_json,
    latest,
    now,
)
from marginlab.grading.handing_back import described, feedback_html, headline, summary_html
from marginlab.grading.results import Result, Results
from pages.teaching.desk import Desk, awaited, current_desk, mirror, show_paper


def mark(desk: Desk) -> None:
    text = desk.text
    st.subheader(text("marks.step.files"), anchor=False)
    left, right = st.columns(2)
    kept = left.file_uploader(text("marks.assignment"), key="kept", accept_multiple_files=True)
    left.caption(text("marks.assignment_help"))
    answers = right.file_uploader(text("marks.answers"), key="answers", accept_multiple_files=True)
    right.caption(text("marks.answers_help"))
    if not (kept and answers):
        desk.clear()
        st.caption(text("marks.about"))
        return

    def marked() -> tuple[Results, bytes]:
        check_size(len(kept + answers), sum(file.size for file in kept + answers))
        given = (tuple((file.name, file.getvalue()) for file in each) for each in (kept, answers))
        return jobs.mark(*given)

    def cancel() -> None:
        desk.held["marks"] = uploads, None

    uploads = [file.file_id for file in kept + answers]
    with st.container():
        outcome = desk.hold("marks", uploads, partial(awaited, desk, marked, cancel))
    if outcome is None:
        st.button(text("marks.again"), on_click=desk.clear)
    elif isinstance(outcome, InputError):
        st.error(desk.explain(outcome))
    else:
        review(desk, *outcome)


def review(desk: Desk, marked: Results, assignment: bytes) -> None:
    text = desk.text
    results = marked.decided(kept_in_browser(desk, marked))
    st.subheader(text("marks.step.review"), anchor=False)
    if unsettled := [each.student.id for each in results.students if each.needs_decision]:
        students = listed(map(in_code, unsettled))
        st.warning(f"{headline(results, text)} {text('marks.to_settle', students=students)}")
    else:
        st.success(f"{headline(results, text)} {text('marks.ready')}")
    if desk.browser.get("kept") is False:
        st.warning(text("marks.unkept"))
    result = student_menu(desk, results)
    with st.container(border=True):
        decision_fields(desk, results, result)
    with st.expander(text("marks.feedback"), key="feedback"):
        show_paper(feedback_html(results, result))
        for attempt in (each for each in result.attempts if each is not result.counted):
            st.markdown(described(attempt, text, in_code))
            show_paper(attempt.html, is_bare=True)
    hand_back(desk, results, assignment)
    show_paper(summary_html(results, text))


def hand_back(desk: Desk, results: Results, assignment: bytes) -> None:
    """The file is made after the click, so it has the decision that was typed just before."""
    text = desk.text
    st.subheader(text("marks.step.hand_back"), anchor=False)
    st.markdown(text("marks.next"))
    ask = partial(desk.asked.update, marks=True)
    st.button(text("marks.download"), on_click=ask, type="primary", key="marks-download")
    with st.container():
        if desk.asked.get("marks"):
            job = partial(jobs.marks_archive, results, assignment)
            archive = awaited(desk, job, desk.asked.clear)
            desk.asked.clear()
            if isinstance(archive, InputError):
                st.error(desk.explain(archive))
            else:
                desk.hand_over("marks.zip", archive)


def remember(results: Results, decision: Decision) -> None:
    current_desk().decisions[f"{results.seal}:{decision.sheet}:{decision.at}"] = decision


def kept_in_browser(desk: Desk, results: Results) -> list[Decision]:
    """The browser and the session give each other the decisions that the other lacks."""
    for entry in desk.browser.get("decisions", ()):
        with suppress(InputError):  # A damaged one does not cost the others.
            for each in decisions_in(str(entry).encode(), results.seal, results.out_of):
                remember(results, each)
    for decision in results.decisions:
        remember(results, decision)
    known = {name: each for name, each in desk.decisions.items() if name.startswith(results.seal)}
    texts = {name: decisions_json([each], results.seal).decode() for name, each in known.items()}
    desk.marks = {"seal": results.seal, "title": results.title, "decisions": texts}
    return list(known.values())


def student_menu(desk: Desk, results: Results) -> Result:
    """It opens at the first student who needs a decision."""
    text, students = desk.text, results.students
    first = next((each for each in students if each.needs_decision), students[0])
    by_sheet = {each.sheet: each for each in students}
    sheet = desk.hold("student", files_of(results), lambda: first.sheet)
    labels = {each.sheet: f"{each.student.id} {each.student.name}".strip() for each in students}

    result = by_sheet.get(sheet, first)
    st.selectbox(
        text("marks.student"),
        list(labels),
        format_func=labels.__getitem__,
        **mirror(desk, "student", result.sheet, partial(turn_to, results)),
    )
    return result


def files_of(results: Results) -> list[str]:
    return [attempt.digest for each in results.students for attempt in each.attempts]


def turn_to(results: Results, sheet: str) -> None:
    current_desk().held["student"] = files_of(results), sheet


def decision_fields(desk: Desk, results: Results, result: Result) -> None:
    """Each change is a decision at once, so turning to another student loses nothing."""
    text, old = desk.text, result.decision
    attempts = {each.digest: each for each in result.attempts}

    def decide(**changes: Any) -> None:
        # Two fields can change before one rerun, so each builds on the latest decision.
        known = (d for k, d in current_desk().decisions.items() if k.startswith(results.seal))
        last, seen = latest(known).get(result.sheet, old), tuple(attempts)
        remember(results, replace(last, **changes, sheet=result.sheet, at=now(), seen=seen))

    def field(name: str, value: Any, read: Callable[[Any], Any] = lambda v: v) -> dict[str, Any]:
        key = f"{name}-{result.sheet}"
        return mirror(desk, key, value, lambda typed: decide(**{name: read(typed)}))

    if len(attempts) > 1 or (attempts and not result.counted):
        st.radio(
            text("marks.which"),
            list(attempts),
            None,
            format_func=lambda digest: described(attempts[digest], text, in_code),
            **field("chosen", old.chosen if old.chosen in attempts else None),
        )
    elif result.counted:
        st.markdown(described(result.counted, text, in_code))
    else:
        st.markdown(text("marks.missing"))
    left, right = st.columns([1, 3])
    left.number_input(
        text("marks.override", out_of=results.out_of),
        0.0,
        float(results.out_of),
        None,
        step=0.5,
        format="%g",
        placeholder=text("marks.as_marked"),
        **field("mark", None if old.mark is None else float(old.mark)),
    )
    remark = field("remark", old.remark, str.strip)
    right.text_input(text("marks.remark"), max_chars=LONGEST_REMARK, **remark)
    with st.container(horizontal=True, vertical_alignment="center"):
        key = "marks.no_mark" if result.total is None else "marks.mark_now"
        standing = text(key, total=result.total, out_of=results.out_of)
        st.markdown(f"{standing} {text('marks.saved')}")
        if result.unseen:
            st.button(text("marks.stands"), on_click=decide)
        if others := [r.sheet for r in results.students if r.needs_decision and r is not result]:
            st.button(text("marks.next_student"), on_click=turn_to, args=(results, others[0]))


def in_code(name: str) -> str:
    """A file's whole name, inert in Markdown."""
    return "` " + name.replace("`", "'") + " `"
