"""A problem that the student works one step at a time."""

from collections.abc import Callable, Iterator

from marginlab.homework.findings import first_slip
from marginlab.homework.marking import WEIGHTS, answer_in
from marginlab.homework.problems import Problem
from marginlab.homework.progress import PracticeState
from marginlab.homework.worked import worked_table
from marginlab.homework.worksheets import problem_table
from marginlab.text import Catalogue
from marginlab.views.controls import Control, Option, button, form, group, prose, table
from marginlab.views.page import Page
from marginlab.work.practice import practice_in, practice_piece


def practice(
    page: Page, problem: Problem, watch: Callable[[], Page], another: Callable[[], Page]
) -> Control:
    text, record = page.text, practice_in(page.content("practice") or b"")
    progress = record.get(problem.name, PracticeState())
    learner = text.learner(problem.drill.learner)
    controls = [
        prose(text("sheet.title", name=learner, seed=str(problem.seed)), "title"),
        prose("\n".join(problem.statement(text))),
        table(*problem_table(problem, text, progress.solved)),
    ]
    if progress.solved < problem.trace.steps:
        return group("sheet", [*controls, *step_form(page, record, problem, progress)], "practice")
    done = text("practice.done", alone=progress.solved - progress.revealed, steps=progress.solved)
    onward = [
        button(key, text(f"practice.{key}"), then, help=text(f"practice.{key}_help"))
        for key, then in (("another", another), ("watch", watch))
    ]
    result = prose(f"{done} {worked_table(problem.trace, text).result}", "success", *onward)
    return group("sheet", [*controls, result], "practice")


def step_form(
    page: Page, record: dict[str, PracticeState], problem: Problem, progress: PracticeState
) -> Iterator[Control]:
    """Its ids name the step, so a second press of a button cannot act on the next one."""
    text, t = page.text, progress.solved
    name = f"{problem.name}-{t}"
    size = () if problem.drill.has_fixed_step else ("step_size",)
    decision = () if problem.drill.learner.is_logistic else ("updates",)  # It always updates.
    ids = {field: f"{name}-{field}" for field in ("score", *decision, *size, *WEIGHTS)}

    def advanced(weights: tuple[float, ...] = ()) -> Page:
        others = {name: each for name, each in record.items() if name != problem.name}
        return page.with_piece(practice_piece(others | {problem.name: progress.after(t, weights)}))

    def remarked(page: Page, step: int, tone: str, words: str) -> Page:
        return page.with_dialog("", about=f"{problem.name}-{step}", tone=tone, remark=words)

    def marked(typed: dict[str, str]) -> Page:
        boxes: dict[str, object] = {field: typed.get(id, "") for field, id in ids.items()}
        boxes["updates"] = {"yes": True, "no": False}.get(str(boxes.get("updates", "yes")))
        answer = answer_in(boxes, problem.convention)
        if lacking := [*answer.lacking, *["updates"] * (answer.decision is None)]:
            fields = ", ".join(text(f"practice.field.{field}") for field in lacking)
            return remarked(page, t, "info", text("practice.unread", fields=fields))
        if slip := first_slip(problem, t, answer, progress.weights):
            return remarked(page, t, "warning", slip.written(text))
        weights = answer.weights_after(progress.weights or problem.turns[t].w.tolist())
        return remarked(advanced(weights), t + 1, "success", text("practice.right", step=t + 1))

    check: Control = {"kind": "button", "label": text("practice.check"), "look": "primary submit"}
    controls = [
        *(answer_field(text, field, id) for field, id in ids.items()),
        check | {"help": text("practice.check_help")},
        button(
            f"{name}-reveal", text("practice.reveal"), advanced, help=text("practice.reveal_help")
        ),
    ]
    fields = form(name, [group("fields", controls, "fields")], marked)
    yield group("box", [fields], "step", text("practice.step", step=t + 1))
    if page.choices.get("about") == name:
        yield prose(page.choices.get("remark", "")) | {"look": page.choices.get("tone", "info")}


def answer_field(text: Catalogue, name: str, id: str) -> Control:
    label, hint = text(f"practice.field.{name}"), text(f"practice.field.{name}_help")
    field: Control = {"kind": "text", "id": id, "label": label, "help": hint, "value": ""}
    if name != "updates":
        return field | {"look": "number"}
    options = [Option(value=key, label=text(f"practice.{key}")) for key in ("yes", "no")]
    return field | {"kind": "choice", "options": options, "look": "segments", "value": None}
