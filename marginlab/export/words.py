"""The weights of a run's words, as a table."""

from marginlab.export.tables import csv_of, inert
from marginlab.shows.runs import settings_of
from marginlab.views.run_page import RunPage
from marginlab.views.words import Words


def weights_csv(page: RunPage, step: int | None = None) -> str:
    """A row for each word, the strongest for +1 first, and a last one for the bias."""
    assert isinstance(page, Words)
    page.check_texts()
    singles, text, columns = page.subject.each(), page.text, {}
    for slot, single in enumerate(singles, start=1):
        trace = single.run(runs=len(singles))
        learner = trace.learner
        name = f" {slot}: {learner.key} {settings_of(learner, text)}".rstrip() * (len(singles) > 1)
        weights, variances = trace.state_at(-1 if step is None else min(step, trace.steps))
        columns[f"weight{name}"] = weights.tolist()
        if variances is not None:
            columns[f"variance{name}"] = variances.tolist()
    *rows, bias = zip([*map(inert, trace.vocabulary), "(the bias)"], *columns.values(), strict=True)
    return csv_of([["word", *columns], *sorted(rows, key=lambda row: -row[1]), bias])
