"""A run's arithmetic, rewritten as a course writes it. The numbers stay those of the real run."""

import re
from dataclasses import replace

from learners import Line, Trace
from learners.geometry import Floats
from learners.losses import sigmoids
from learners.workings import Workings
from marginlab.experiment.training import PLAIN, Convention, is_logistic, outputs

# These are the vectors whose entries are not features.
BY_CLASS = ("s", "b", "P", "is_y", "taus", "classes", "hinges", "first_scores", "first_p")
BIAS_TERM = re.compile(r"(\{w\[\d+\]\}) = ")
DELTA_RULE = "w′ = w + η·(t − o)·x = {w} + {eta}·({t} − {o})·{x} = {w_next}"
DELTA_STEP = "η(t − o)x"
CROSS_ENTROPY = "t·ln p + (1 − t)·ln(1 − p)"
# The lines that differ with 0/1 labels, by whether the learner is online. An empty one goes.
WITH_TARGETS = {
    True: {"loss": f"ℓ = −({CROSS_ENTROPY}) = {{loss}}", "prediction": "", "step": ""},
    False: {"loss": f"L = −mean ({CROSS_ENTROPY}) = {{data_loss}}"},
}
IN_TARGETS = {
    **{"y = {y}": "t = {t01}", "[y = +1]": "t", "P(+1)": "p", "P(−1)": "(1 − p)"},
    **{"τ·y·x": "η·(t − p)·x", "{tau}·{y}·{x}": "{eta}·({t01} − {p})·{x}"},
}


def in_notation(workings: Workings, trace: Trace, convention: Convention) -> Workings:
    if convention.labels != "signs":
        workings = with_delta_rule(workings, trace, convention)
    if is_logistic(trace.learner):
        workings = with_probability(workings, trace, convention)
    if not trace.learner.takes_initial:
        return workings
    if not trace.options.bias:
        return without_bias(workings, trace.X.shape[1])
    rewrite = with_bias_written if trace.options.learn_bias else with_bias_apart
    return rewrite(workings, trace.X.shape[1], convention)


def with_delta_rule(workings: Workings, trace: Trace, convention: Convention) -> Workings:
    sample, score, *_ = workings.lines
    lines = [
        replace(sample, text=sample.text.replace("y = ", "t = ")),
        score,
        Line("prediction", "o = {output}"),
        Line("weights", DELTA_RULE),
    ]
    y = trace.y[trace.order]
    output = outputs(y, trace.updated)
    values = {"output": output, "t": convention.labelled(y), "o": convention.labelled(output)}
    eta = {"eta": workings.constants["eta"] / convention.gain}
    return replace(workings, lines=lines, values=workings.values | values, constants=eta)


def with_probability(workings: Workings, trace: Trace, convention: Convention) -> Workings:
    """Logistic regression shows its probability, and with 0/1 labels its cross-entropy."""
    lines, values = [*workings.lines], dict(workings.values)
    if trace.sample_scores is not None:
        values |= {"p": sigmoids(trace.sample_scores), "t01": (trace.y[trace.order] + 1) / 2}
        lines.insert(2, Line("probability", "P(+1) = σ(score) = 1/(1 + exp(−{score})) = {p}"))
    if convention.has_targets:
        rewritten = WITH_TARGETS[trace.learner.is_online]
        lines = [replace(line, text=rewritten.get(line.topic, line.text)) for line in lines]
        for old, new in IN_TARGETS.items():
            lines = [replace(line, text=line.text.replace(old, new)) for line in lines]
        lines = [line for line in lines if line.text]
    return replace(workings, lines=lines, values=values)


def is_by_feature(name: str, values: Floats, dimension: int) -> bool:
    return name not in BY_CLASS and values.ndim > 1 and values.shape[-1] == dimension + 1


def with_bias_written(workings: Workings, dimension: int, convention: Convention) -> Workings:
    """The bias is one more weight, whose input is 1, or −1 for a threshold."""
    if convention.bias_form == "last":
        return workings

    def written(name: str, values: Floats) -> Floats:
        if not is_by_feature(name, values, dimension):
            return values
        return convention.written(
            convention.written(values, 1) if name in ("Sigma", "H") else values
        )

    def product(line: Line) -> Line:
        return replace(line, text=BIAS_TERM.sub(rf"\1·{{x[{dimension}]}} = ", line.text))

    lines = [product(line) if line.topic == "score" else line for line in workings.lines]
    values = {name: written(name, each) for name, each in workings.values.items()}
    return replace(workings, lines=lines, values=values)


def without_bias(workings: Workings, dimension: int) -> Workings:
    """Through the origin, x needs no last entry of 0."""
    last = rf"\{{x\[{dimension}\]\}}"
    terms = re.compile(rf", {last}(?=\))| \+ {last}²| \+ \{{w\[\d+\]\}}(?= = )")
    lines = [replace(line, text=terms.sub("", line.text)) for line in workings.lines]
    named = {n for line in lines for n in re.findall(rf"\{{(\w+)\[{dimension}\]", line.text)}
    if named - {*BY_CLASS}:
        return workings  # a learner from outside writes that entry in a way of its own
    return with_bias_apart(replace(workings, lines=lines), dimension, PLAIN)


def with_bias_apart(workings: Workings, dimension: int, convention: Convention) -> Workings:
    """A bias that is not learnt appears in the score alone."""

    def trimmed(name: str, values: Floats) -> Floats:
        if not is_by_feature(name, values, dimension):
            return values
        return values[:, :-1, :-1] if name in ("Sigma", "H") else values[..., :-1]

    def renumbered(found: re.Match[str]) -> str:
        """Each class's row of W is one shorter now."""
        return f"{{w[{int(found[1]) - int(found[1]) // (dimension + 1)}]}}"

    values = {name: trimmed(name, each) for name, each in workings.values.items()}
    texts = [re.sub(r"\{w\[(\d+)\]\}", renumbered, line.text) for line in workings.lines]
    texts = [text.replace("w·x + b", f"w·x + {convention.bias_name}") for text in texts]
    if convention.bias_form == "threshold" and "b" in values:  # a batch writes out no score
        values["b"] = 0.0 - values["b"]
        texts = [text.replace("+ θ", "− θ").replace("+ {b", "− {b") for text in texts]
    lines = [replace(line, text=text) for line, text in zip(workings.lines, texts, strict=True)]
    return replace(workings, lines=lines, values=values)
