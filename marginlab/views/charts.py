"""Plotly figures of many runs, as plain data: error over seeds, and error over two parameters.

A colour such as `@ink` is the palette's, in whichever theme the browser has.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.analysis.luck import Study
from marginlab.analysis.measures import error_key, percent
from marginlab.analysis.sweep import ErrorMap
from marginlab.experiment import Experiment, numeric_params
from marginlab.shows.runs import settings_of
from marginlab.text import Catalogue
from marginlab.views.controls import Control

Json = dict[str, Any]

LEAST_RANGE = 0.05  # of the heat map's colours, so that a point or two does not look like a gulf
HEAT = ("#fdedb0", "#f6ad77", "#e76d54", "#c3385a", "#8a1d63", "#2f0f3d")


def chart(id: str, traces: list[Json], across: Json, up: Json, **layout: Any) -> Control:
    axis = {"fixedrange": True, "automargin": True, "gridcolor": "@grid", "zeroline": False}
    layout |= {
        "xaxis": axis | across | {"title": {"text": across["title"]}},
        "yaxis": axis | up | {"title": {"text": up["title"]}},
        "margin": {"t": 10, "b": 10, "l": 10, "r": 10},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        **dict.fromkeys(["paper_bgcolor", "plot_bgcolor"], "@paper"),
    }
    figure = {"data": traces, "layout": layout}
    return {
        "kind": "chart",
        "id": id,
        "label": f"{up['title']}, {across['title']}",
        "value": figure,
    }


def luck_charts(study: Study, experiment: Experiment, text: Catalogue) -> Iterator[Control]:
    names = [f"{text.learner(one)} {settings_of(one, text)}".strip() for one in experiment.learners]
    shares = {"tickformat": "~%", "hoverformat": ".1%", "rangemode": "tozero"}
    yield chart(
        "by_step",
        [*spreads(study.steps.tolist(), study.by_step, names)],
        {"title": text("luck.step")},
        {"title": text(f"player.measure.{error_key(experiment.points)}"), **shares},
        hovermode="x unified",
    )
    if study.noise_levels:
        yield chart(
            "by_noise",
            [*spreads(study.noise_levels, study.by_noise, names)],
            {"title": text("param.noise.label"), "tickformat": ".0%"},
            {"title": text("luck.final"), **shares},
            hovermode="x unified",
        )


def spreads(x: Sequence[float], errors: Floats, names: list[str]) -> Iterator[Json]:
    """Each learner's median over the seeds, in a band that holds the middle half of them."""
    for slot, (name, seeds) in enumerate(zip(names, errors, strict=True)):
        low, median, high = listed(np.percentile(seeds, [25, 50, 75], axis=0))
        colour, shared = f"@run{slot}", {"legendgroup": str(slot), "mode": "lines"}
        band = {"fill": "toself", "fillcolor": colour, "opacity": 0.16, "line": {"width": 0}}
        band |= {"hoverinfo": "skip", "showlegend": False}
        yield {"x": [*x, *x[::-1]], "y": [*low, *high[::-1]], **band, **shared}
        yield {"x": x, "y": median, "name": name, "line": {"color": colour, "width": 3}, **shared}


def listed(table: Floats) -> list[list[float | None]]:
    """JSON has no NaN."""
    return [[None if np.isnan(cell) else cell for cell in row] for row in table.tolist()]


def heat_map(
    experiment: Experiment, across: str, up: str, found: ErrorMap, text: Catalogue
) -> Control:
    errors, cuts, params = found.errors, found.cut_at, numeric_params(experiment)
    titles = [text.param(experiment.learner.key, params[name]) for name in (across, up)]
    ticks = [[f"{v:g}".replace("inf", "∞") for v in each] for each in (found.columns, found.rows)]

    def label(row: int, column: int) -> str:
        error = errors[row, column]
        spread = f"<br>± {percent(found.spreads[row, column])}" * bool(found.spreads.any())
        return "" if np.isnan(error) else percent(error) + "*" * bool(cuts[row, column]) + spread

    def hint(row: int, column: int) -> str:
        lines = [f"{titles[0]} = {ticks[0][column]}", f"{titles[1]} = {ticks[1][row]}"]
        cut = int(cuts[row, column])
        return "<br>".join(lines + [text("explore.cell_cut", step=cut)] * bool(cut))

    least, (rows, columns) = float(np.nanmin(errors)), map(range, errors.shape)
    key = {"text": text(f"player.measure.{found.measure}"), "side": "right"}
    cells = {
        "type": "heatmap",
        "z": listed(errors),
        "zmin": least,
        "zmax": max(float(np.nanmax(errors)), least + LEAST_RANGE),
        # The colours change fastest near the best cell, as a few failures would hide the rest.
        "colorscale": [[(k / (len(HEAT) - 1)) ** 1.5, colour] for k, colour in enumerate(HEAT)],
        "colorbar": {"title": key, "tickformat": "~%", "thickness": 16, "outlinewidth": 0},
        "text": [[label(row, column) for column in columns] for row in rows],
        "hovertext": [[hint(row, column) for column in columns] for row in rows],
        **{"texttemplate": "%{text}", "hoverinfo": "text", "hoverongaps": False},
        **{"xgap": 2, "ygap": 2},
    }
    axes = (
        {"title": title, "tickvals": [*range(len(names))], "ticktext": names, "showgrid": False}
        for title, names in zip(titles, ticks, strict=True)
    )
    row, column = map(int, np.unravel_index(np.nanargmin(errors), errors.shape))
    frame = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
    best = {"type": "rect", **frame, "line": {"color": "@update", "width": 4}}
    made = chart("cell", [cells], *axes, shapes=[best])
    # A phone has room for every cell only without the key, and with whole percentages.
    whole = [["" if np.isnan(cell) else f"{cell:.0%}" for cell in row] for row in errors]
    trace = {"showscale": False, "text": whole, "textfont": {"size": 11}, "xgap": 1}
    made["value"]["narrow"] = {
        "trace": trace,
        "layout": {"margin": {"t": 0, "b": 48, "l": 0, "r": 0}},
    }
    return made
