"""The controls of an experiment's learners, and of any of its parameters."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import combinations
from typing import Any

from learners import EVERY_LEARNER, Choice, Flag
from learners.params import Param, Quantity
from learners.sparse import obstacle
from marginlab.shows.runs import translated
from marginlab.text import catalogue
from marginlab.views.controls import Control, Option, choice, menu, param_control
from marginlab.views.run_page import RunPage

FIRST_SIX = ("perceptron", "logistic", "softmax", "smo", "svm", "pa")  # those that courses teach


@cache
def learner_options(language: str, on_words: bool, keys: tuple[str, ...]) -> list[Option]:
    """Those that cannot take texts come last, each with its reason."""
    text, options = catalogue(language), []
    own = [key for key in keys if not text.first(f"learner.{key}.name")]
    for key in dict.fromkeys([*own, *FIRST_SIX, *keys]):
        learner = EVERY_LEARNER[key]
        group = "controls.first_six" if key in FIRST_SIX else f"family.{learner.family}.name"
        group = "controls.own_learners" if key in own else group
        option = Option(value=key, label=text.learner(learner), about=text.learner(learner, "for"))
        if on_words and (reason := obstacle(learner())):
            group = "words.not_offered"
            option |= {"about": text(f"words.obstacle.{reason}"), "disabled": True}
        is_first = group in ("controls.first_six", "controls.own_learners")
        options.append(option | {"group": text(group), "isFurther": not is_first})
    return sorted(options, key=lambda option: "disabled" in option)


def learner_controls(
    page: RunPage, slot: int = 0, without: Iterable[str] = (), on_words: bool = False
) -> list[Control]:
    """The menu, and then the learner's settings."""
    learner, label = page.experiment.learners[slot], page.text("controls.learner")
    options = learner_options(page.language, on_words, tuple(EVERY_LEARNER))
    choose = partial(page.with_learner, slot=slot)
    params = [param for param in learner.active_params if param.name not in without]
    return [
        menu(f"algo.{slot}", label, options, learner.key, choose, look="cards"),
        *param_controls(page, learner.key, params, slot),
    ]


def param_controls(
    page: RunPage, owner: str, params: Iterable[Param[Any]], slot: int = 0
) -> Iterator[Control]:
    for param in params:
        if isinstance(param, Quantity | Choice | Flag):
            id, value = f"{owner}.{slot}.{param.name}", page.experiment.value(param.name, slot)
            then = partial(page.with_value, param.name, slot=slot)
            yield param_control(page.text, id, owner, param, value, then)


def pair_menu(page: RunPage, is_question: bool = False) -> Iterator[Control]:
    """Which two of many classes a binary learner gets. The sidebar's waits for the first answer."""
    text, experiment = page.text, page.experiment
    chosen = experiment.preparation.pair
    classes = experiment.source.load().classes if chosen or is_question else ()
    if len(classes) <= 2:
        return
    names = translated(classes, experiment.source.key, text)
    known = [chosen] if chosen and max(chosen) <= len(names) else []
    pairs = {
        pair: text("controls.versus", first=names[pair[0] - 1], second=names[pair[1] - 1])
        for pair in [*combinations(range(1, len(names) + 1), 2), *known]
    }
    label, then = text("controls.pair"), partial(page.with_value, "pair")
    control = choice("pair", label, pairs, chosen, then, help=text("controls.pair_help"))
    yield control | {"look": "bare", "placeholder": label} if is_question else control
