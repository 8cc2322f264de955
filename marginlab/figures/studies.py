"""Plotly figures of many runs: error over seeds, and error over two parameters."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sequential

from learners.geometry import Floats
from marginlab.analysis.luck import Study
from marginlab.analysis.measures import error_key, percent
from marginlab.analysis.sweep import ErrorMap
from marginlab.experiment import Experiment, numeric_params
from marginlab.shows.runs import settings_of
from marginlab.text import Catalogue

LEAST_RANGE = 0.05  # of the heat map's colours, so that a point or two does not look like a gulf


def blank(across: str, up: str, palette: dict[str, str]) -> go.Figure:
    font = {"size": 16, "color": palette["ink"]}
    axis = {"title_font": font, "tickfont": font | {"size": 14}, "fixedrange": True}
    figure = go.Figure(layout={"font_size": 14, "margin": {"t": 10, "b": 10, "l": 10, "r": 10}})
    figure.update_layout(legend={"orientation": "h", "y": 1, "yanchor": "bottom", "font": font})
    return figure.update_xaxes(title_text=across, **axis).update_yaxes(title_text=up, **axis)


def luck_figures(
    study: Study, experiment: Experiment, text: Catalogue, palette: dict[str, str]
) -> list[go.Figure]:
    names = [f"{text.learner(one)} {settings_of(one, text)}".strip() for one in experiment.learners]
    error = text(f"player.measure.{error_key(experiment.points)}")
    by_step = blank(text("luck.step"), error, palette)
    figures = [with_spreads(by_step, study.steps.tolist(), study.by_step, names, palette)]
    if study.noise_levels:
        by_noise = blank(text("param.noise.label"), text("luck.final"), palette)
        by_noise.update_xaxes(tickformat=".0%")
        figures.append(with_spreads(by_noise, study.noise_levels, study.by_noise, names, palette))
    return figures


def with_spreads(
    figure: go.Figure, x: Sequence[float], errors: Floats, names: list[str], palette: dict[str, str]
) -> go.Figure:
    """Each learner's median over the seeds, in a band that holds the middle half of them."""
    for slot, (name, seeds) in enumerate(zip(names, errors, strict=True)):
        low, median, high = np.percentile(seeds, [25, 50, 75], axis=0)
        colour, shared = palette[f"run{slot}"], {"legendgroup": str(slot), "mode": "lines"}
        figure.add_scatter(
            x=[*x, *x[::-1]],
            y=[*low, *high[::-1]],
            fill="toself",
            fillcolor=colour,
            opacity=0.16,
            line_width=0,
            hoverinfo="skip",
            showlegend=False,
            **shared,
        )
        figure.add_scatter(x=x, y=median, name=name, line={"color": colour, "width": 3}, **shared)
    figure.update_yaxes(tickformat="~%", hoverformat=".1%", rangemode="tozero")
    return figure.update_layout(hovermode="x unified")


def heat_map(
    experiment: Experiment,
    across: str,
    up: str,
    found: ErrorMap,
    text: Catalogue,
    palette: dict[str, str],
) -> go.Figure:
    errors, cuts, params = found.errors, found.cut_at, numeric_params(experiment)
    labels = [
        [
            "" if np.isnan(error) else percent(error) + "*" * bool(cut)
            for error, cut in zip(*row, strict=True)
        ]
        for row in zip(errors, cuts, strict=True)
    ]
    titles = [text.param(experiment.learner.key, params[name]) for name in (across, up)]
    figure = blank(titles[0], titles[1], palette)
    # The colours change fastest near the best cell, as a few failures would hide the rest.
    least, colours = np.nanmin(errors), sequential.matter
    key = {"text": text(f"player.measure.{found.measure}"), "side": "right"}
    font = {"size": 16, "color": palette["ink"]}
    figure.add_heatmap(
        z=errors,
        zmin=least,
        zmax=max(np.nanmax(errors), least + LEAST_RANGE),
        colorscale=list(zip(np.linspace(0, 1, len(colours)) ** 1.5, colours, strict=True)),
        colorbar={
            "title": key | {"font": font},
            "tickfont": font,
            "tickformat": "~%",
            "thickness": 16,
        },
        text=labels,
        texttemplate="%{text}",
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    # Plotly cannot select a heat map's cell, so an invisible point on each one takes the click.
    rows, columns = np.nonzero(np.isfinite(errors))
    axes = found.columns, found.rows
    names = [[f"{value:g}".replace("inf", "∞") for value in values] for values in axes]
    figure.add_scatter(
        x=columns.tolist(),
        y=rows.tolist(),
        mode="markers",
        marker={"opacity": 0, "size": 40, "symbol": "square"},
        hoverinfo="text",
        text=[
            f"{titles[0]} = {names[0][column]}<br>{titles[1]} = {names[1][row]}"
            + (
                f"<br>{text('explore.cell_cut', step=cut)}"
                if (cut := int(cuts[row, column]))
                else ""
            )
            for row, column in zip(rows, columns, strict=True)
        ],
    )
    for update, ticks in zip((figure.update_xaxes, figure.update_yaxes), names, strict=True):
        positions = list(range(len(ticks)))
        update(tickvals=positions, ticktext=ticks, range=[-0.5, len(ticks) - 0.5])
        update(showgrid=False, zeroline=False)
    return figure.update_layout(hoverdistance=60)
