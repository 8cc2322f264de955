"""The points and the step table as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from marginlab.analysis.step_table import step_table_csv
from marginlab.experiment import Experiment
from marginlab.export.subject import Subject
from marginlab.shows.runs import named_points

# Spreadsheets in many countries start a new cell at a semicolon, whatever the quotes say.
FORMULA_START = re.compile(r'(^(?!-[0-9.]+\Z)|;)(?=[\s"]*[-=+@－＝＋＠])')
UNNAMED = re.compile(r"x[\d₀-₉]+")


def inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula.

    >>> inert("=1+1"), inert("height")
    ("'=1+1", 'height')
    """
    return FORMULA_START.sub(r"\1'", text)


def csv_of(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def points_csv(subject: Subject) -> str:
    """The points as the learner sees them. The label comes last, where readers look for it."""
    points = named_points(subject.experiment, subject.text)
    labels = [inert(points.classes[int(y)]) if points.is_multiclass else int(y) for y in points.y]
    rows = [[*x, label] for x, label in zip(points.X.tolist(), labels, strict=True)]
    return csv_of([[*map(inert, points.features), "label"], *rows])


def named_table(subject: Subject, single: Experiment) -> str:
    """Past two features or classes, the picture no longer tells which number means which."""
    table = step_table_csv(subject.page.trace_of(single), single.convention)
    points = named_points(single, subject.text)
    if len(points.features) <= 2 and not points.is_multiclass:
        return table
    classes = points.classes if single.learner.is_multiclass else ()

    def named(column: str) -> str:
        feature, kind = re.match(r"[xw]([1-9]\d*)", column), re.search(r"class(\d+)", column)
        names = [points.features[int(feature[1]) - 1]] if feature else []
        names += [classes[int(kind[1])]] if kind else []
        names = [name for name in names if not UNNAMED.fullmatch(name)]
        return inert(f"{column} ({', '.join(names)})") if names else column

    header, *rows = csv.reader(io.StringIO(table))
    labels = [header.index(name) for name in ("y", "prediction") if classes and name in header]
    rows = [[*row, *(inert(classes[int(row[k])]) for k in labels)] for row in rows]
    return csv_of([[*map(named, header), *(f"{header[k]}_name" for k in labels)], *rows])


def steps_csv(subject: Subject) -> str:
    """A comparison's tables follow one another, under a first column that names the learner."""
    experiment = subject.experiment
    experiment.check_size(subject.page.runs)
    tables = [named_table(subject, each) for each in experiment.each()]
    if len(tables) == 1:
        return tables[0]
    rows = [
        {"learner": f"{slot}:{learner.key}"} | row
        for slot, (learner, table) in enumerate(zip(experiment.learners, tables, strict=True), 1)
        for row in csv.DictReader(io.StringIO(table))
    ]
    out = io.StringIO()
    writer = csv.DictWriter(out, list({name: None for row in rows for name in row}))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()
