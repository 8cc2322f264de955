"""The points, and what is drawn on them; as `web/draw/marks.js`."""

import numpy as np

from learners.geometry import Floats
from marginlab.figures.levels import Levels, View
from marginlab.figures.pen import CIRCLE, SQUARE, TRIANGLE, Pen

BATCH = 500  # the classes take turns, or in a crowd one would bury the other


def point_radius(view: View, n: int) -> float:
    side = view.size.min()
    return float(np.clip(side / 8 / np.sqrt(n), 1.3, max(3.4, side / (80 if n > 30 else 58))))


def draw_points(pen: Pen, X: Floats, y: Floats, radius: float) -> None:
    """Classes differ by shape as well as by colour: +1 is a circle, −1 a triangle."""
    rim = {"edgecolors": pen.palette["paper"], "linewidths": 0.6 * (radius > 2.5)}
    for start in range(0, len(y), BATCH):
        some, labels = X[start : start + BATCH], y[start : start + BATCH]
        pen.stamp(CIRCLE, some[labels > 0], radius, facecolors=pen.palette["positive"], **rim)
        pen.stamp(TRIANGLE, some[labels < 0], radius, facecolors=pen.palette["negative"], **rim)


def draw_rings(pen: Pen, levels: Levels, radius: float) -> None:
    """Sized by α where the model is built from points; at the bound C they are squares."""
    trace, band = levels.trace, levels.trace.learner.band
    ringed = trace.ringed_at(np.array([levels.step]), levels.signed_scores[None])[0]
    shares, bound = np.full(len(ringed), 0.6), np.zeros_like(ringed)
    if band.kind in ("gap", "dual") and ringed.any():
        shares = np.sqrt(np.maximum(levels.alphas, 0) / levels.alphas.max())
        bound = levels.alphas >= (band.cap or np.inf)
    for shape, kind in ((CIRCLE, ringed & ~bound), (SQUARE, ringed & bound)):
        for opacity, rows in ((0.4, kind & (shares < 0.3)), (1, kind & (shares >= 0.3))):
            pen.stamp(
                *(shape, trace.X[rows], radius * (1.35 + 0.85 * shares[rows])),
                facecolors="none",
                edgecolors=[(pen.palette["accent"], opacity)],
                linewidths=1.6 if radius > 3.5 else 1,
            )


def draw_slack(pen: Pen, levels: Levels) -> None:
    """A segment from each point that falls short to the edge that it should have reached."""
    trace, view = levels.trace, levels.view
    slack = trace.targets_at(np.array([levels.step]))[0] - levels.signed_scores
    short = slack > 1e-5
    X, y, nudge = trace.X[short], trace.y[short], 0.5 / view.scale
    # On a curved boundary this follows the slope at the point, to first order.
    nudged = np.column_stack([trace.scores(X + shift, levels.step) for shift in nudge * np.eye(2)])
    slopes = (nudged - (y * levels.signed_scores[short])[:, None]) / nudge
    steepness = np.maximum(np.linalg.norm(slopes, axis=1), 1e-100)
    longest = (0.15 if levels.w is None else 4) * view.size[0] / view.scale
    along = y * np.minimum(slack[short] / steepness, longest) / steepness
    segments = np.stack([X, X + along[:, None] * slopes], axis=1)
    pen.stroke(list(segments), pen.palette["alert"], 1.3, 0.8)


def draw_focus(pen: Pen, X: Floats, y: Floats, radius: float, colour: str) -> None:
    size = max(radius, 4) * 1.25
    pen.stamp(CIRCLE, X, 2.3 * size, facecolors=[(colour, 0.18)], edgecolors=colour, linewidths=2.4)
    draw_points(pen, X, y, size)
