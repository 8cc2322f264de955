"""w as an arrow, and an update as vector addition; as `web/draw/vectors.js`."""

from math import floor, log10

import numpy as np
from matplotlib.path import Path

from learners.geometry import Floats
from marginlab.figures.levels import Levels, View
from marginlab.figures.pen import FONT, LINE, SMALL, Pen, number
from marginlab.figures.scene import Scene

SHORTEST = 1e-280  # no float could scale a shorter w up to an arrow


def round_up(value: float) -> float:
    """The 1, 2 or 5 times a power of ten that is next above a value."""
    power = 10.0 ** floor(log10(value))
    return power * next((digit for digit in (1, 2, 5) if digit * power >= value), 10)


def arrow_scale(view: View, longest: float, present: float) -> float:
    """True to the axes where that fits; otherwise one round scale for the whole run."""
    room = view.size.min() / view.scale

    def fitting(length: float) -> float:
        return 1 if 0.14 * room <= length <= 0.5 * room else round_up(0.19 * room / length)

    return fitting(present) if present * fitting(longest) < 0.08 * room else fitting(longest)


def anchor_of(view: View, w: Floats, bias: bool, reaches: Floats) -> Floats:
    """The origin if the line passes through it; otherwise on the line, with the arrows in view."""
    if not bias and view.holds(np.zeros(2)):
        return np.zeros(2)
    foot = view.centre
    if length := np.hypot(*w[:2]):
        foot = view.centre - (view.centre @ w[:2] + w[2]) / length * w[:2] / length
    half = 0.42 * view.size / view.scale
    low = view.centre - half - reaches.min(axis=0, initial=0)
    high = view.centre + half - reaches.max(axis=0, initial=0)
    return np.clip(foot if view.holds(foot) else view.centre, low, high)


def draw_arrow(
    pen: Pen, view: View, start: Floats, tip: Floats, colour: str, opacity: float = 1
) -> None:
    if (length := np.hypot(*(tip - start)) * view.scale) < 1:
        return
    along = (tip - start) / length  # one point long
    aside, neck = along[::-1] * [-1, 1], tip - along * (head := min(4 * LINE + 2, 0.7 * length))
    half = [(start, LINE / 2), (neck, LINE / 2), (neck, 0.42 * head)]
    left, right = ([at + side * width * aside for at, width in half] for side in (1, -1))
    pen.fill([Path([*left, tip, *right[::-1], left[0]], closed=True)], colour, opacity)


def draw_vectors(pen: Pen, scene: Scene, levels: Levels, updated: bool) -> None:
    trace, view, palette = levels.trace, levels.view, pen.palette
    if trace.weights is None:
        return
    lengths, step = np.hypot(*trace.weights[:, :2].T), levels.step
    before = step - 1 if updated and scene.shows("update") else step
    if (present := max(lengths[step], lengths[before])) < SHORTEST:
        return
    scale = arrow_scale(view, lengths.max(), present)
    reaches = scale * trace.weights[[before, step], :2]
    start = anchor_of(view, trace.weights[step], trace.options.bias, reaches)
    old, new = start + reaches

    def name(words: str, at: Floats, away: Floats, colour: str) -> None:
        reach = FONT * np.array([0.7 + 0.3 * len(words), 1]) / view.scale
        pen.caption(words, at + reach * away / (np.hypot(*away) or 1), colour)

    if adds := before != step and lengths[before] > 0:
        draw_arrow(pen, view, start, old, palette["muted"], 0.75)
        draw_arrow(pen, view, old, new, palette["update"])
    if scene.shows("arrow"):
        draw_arrow(pen, view, start, new, palette["ink"])
    if adds and np.hypot(*(new - old)) * view.scale > 3 * FONT:
        middle, aside = (old + new) / 2, (new - old)[::-1] * [1, -1]
        outward = aside * (np.sign((middle - start) @ aside) or 1)
        name(trace.learner.step_label, middle, outward, palette["update"])
        name("w", old, old - start, palette["muted"])
    if scene.shows("arrow") and levels.has_line:
        name("w" if before == step else "w′", new, new - start, palette["ink"])
    if scale != 1 and (adds or scene.shows("arrow")):
        note = scene.text("player.note.scaled", scale=number(scale))
        pen.haloed(note, 6 / view.size, palette["muted"], size=SMALL)
