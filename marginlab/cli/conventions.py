"""The flags for a course's conventions, which `trace` and `assign` share."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any


def add_conventions(add: Callable[..., object]) -> None:
    add("--fixed-bias", action="store_true", help="keep b at its initial value")
    add(
        "--tie",
        choices=("positive", "mistake", "negative"),
        default="positive",
        help="a score of 0 predicts +1 (the default), counts as a mistake, or predicts -1",
    )
    add(
        "--rule",
        choices=("signs", "zero_one", "difference"),
        default="signs",
        help="the perceptron adds eta*y*x (the default), or eta*(t-o)*x with labels 0/1 or -1/+1",
    )
    add(
        "--bias-form",
        choices=("last", "first", "threshold"),
        default="last",
        help="weights are written with b last (the default), w0 first, or theta = -b last",
    )
    hint = "cs188, mit, ntu, mitchell, ...: sets the four flags above"
    add("--course", action=Course, metavar="KEY", help=hint)


class Course(Action):
    """It sets the flags that are still at their defaults, so any of them can overrule it."""

    def __call__(
        self, parser: ArgumentParser, arguments: Namespace, key: Any, flag: str | None = None
    ) -> None:
        from marginlab.homework.courses import COURSES

        if (course := COURSES.get(key.lower())) is None:
            parser.error(f"there is no course {key!r}; use {', '.join(COURSES)}")
        flags = {"tie": course.tie, "rule": course.labels, "bias_form": course.bias_form}
        for name, value in (flags | {"fixed_bias": not course.learn_bias}).items():
            if getattr(arguments, name) == parser.get_default(name):
                setattr(arguments, name, value)
