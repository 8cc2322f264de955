"""What a link says beside its experiment: how each page is to show it."""

from typing import Any

from learners import EVERY_LEARNER, Choice, Flag, Whole
from learners.options import MAX_STEPS
from learners.params import Configurable, Quantity
from marginlab.data.clouds import Drift, ManyClasses
from marginlab.data.corpus import BUNDLED
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment, Training, numeric_params

# What to vary until the visitor says, the most telling first.
TELLING = ("margin", "C", "confidence", "r", "margin_pos", "gamma", "alpha", "separation", "eta")
# The pictures of why a learner works, as in `web/picture/why/index.js`.
WHY_PICTURES = ("proof", "projection", "hulls", "sum", "kkt", "sigmoid", "slopes", "lift", "stream")


def numeric_names() -> list[str]:
    parts: list[type[Configurable]] = [*EVERY_LEARNER.values(), Drift, ManyClasses, Training]
    params = [param for kind in parts for param in kind.params.values()]
    params += [Preparation.power, Preparation.train_size]
    return sorted({param.name for param in params if isinstance(param, Quantity)})


class ParamName(Choice):
    """Unlike other choices these have capitals, as in `C`, and a teacher's learners add to them."""

    def check(self, value: Any) -> str:
        return value if value in self.options or value in numeric_names() else super().check(value)

    def parse(self, text: str) -> str:
        spellings = {name.lower(): name for name in (*numeric_names(), *self.options)}
        exact = text.strip() in numeric_names()
        return self.check(text.strip() if exact else spellings.get(text.strip().lower(), text))


STEP = Whole(0, high=MAX_STEPS, ends="[]", slider=(0, MAX_STEPS), step=1)
STEP.name = "step"


class PlaygroundSettings(Configurable):
    reference = Flag(False)
    cross_validate = Flag(False)


class WordsSettings(Configurable):
    corpus = Choice("dozen", (*BUNDLED, "own"))
    tokens = Choice("auto", ("auto", "words", "spaces", "characters"))


class CompareSettings(Configurable):
    view = Choice("side", ("side", "overlay", "luck"))
    seeds = Whole(20, low=2, high=50, ends="[]", slider=(2, 50), step=1)


class ExploreSettings(Configurable):
    view = Choice("slider", ("slider", "map", "learning"))
    vary = ParamName("auto", ("auto", *numeric_names()))
    against = ParamName("auto", ("auto", *numeric_names()))

    def axes(self, experiment: Experiment) -> list[str]:
        """The parameter to vary and, if the experiment has another, the one to set it against."""
        params = numeric_params(experiment)
        can_diverge = experiment.learner.band.kind == "fit"
        # Links to a multi-class run have always opened on its separation.
        usual = [
            name for name in TELLING if name != "alpha" or not experiment.learner.is_multiclass
        ]
        telling = ["power", *["eta"] * can_diverge, *usual, *params]
        asked = "train_size" if self.view == "learning" else self.vary
        first = next(name for name in (asked, *telling) if name in params)
        others = [name for name in (self.against, *telling) if name in params]
        return [first, *[name for name in others if name != first][:1]]


DECK_KEYS = ("deck", "scene", "beat")
# What an address can hold beside its experiment.
PAGE_KEYS = frozenset(
    {
        *(
            name
            for kind in (PlaygroundSettings, CompareSettings, ExploreSettings, WordsSettings)
            for name in kind.params
        ),
        *("step", "layers", "zoom", "panel", "why", "turn", "move"),  # the view
        *("cutoff", "counted", "ask"),  # and its evaluation
        *("lang", "question", "work"),
        *DECK_KEYS,
        *("rule", "problem", "versions"),  # the exercises
        *("embed", "embed_options"),  # Streamlit's own
    }
)
