"""The dialog that says what is holding a run back."""

from collections.abc import Callable
from functools import partial
from math import isnan

from learners import InputError
from marginlab.analysis.appraisal import appraise
from marginlab.analysis.diagnosis import MAX_TRIAL_WORK, Finding, diagnose, trial_passes
from marginlab.analysis.measures import percent
from marginlab.experiment import Experiment
from marginlab.shows.experiments import appraisal_in_words
from marginlab.text import Catalogue
from marginlab.views.controls import Control, Tone, button, prose
from marginlab.views.page import Dialog, Page
from marginlab.views.run_page import remedy_label

Opener = Callable[[Experiment], Page]


def diagnosis_dialog(page: Page, take: Opener) -> Dialog:
    text, experiment = page.text, page.experiment.only(0)
    title = text("diagnosis.title")
    try:
        now, findings = appraise(experiment), diagnose(experiment)
    except InputError as error:
        return Dialog(title, [page.refusal(error)])
    notes = [appraisal_in_words(now, text)]
    if any(finding.remedies for finding in findings):
        notes.append(text("diagnosis.buttons"))
        if passes := trial_passes(experiment):
            notes.append(text("diagnosis.passes", count=passes))
    elif not isnan(now.error) and any(finding.verdict != "fine" for finding in findings):
        notes.append(text("diagnosis.none_helps"))
    if any(finding.untried for finding in findings):
        notes.append(text("diagnosis.untried", limit=MAX_TRIAL_WORK))
    told = [finding_in_words(finding, text, take) for finding in findings]
    return Dialog(title, [prose(" ".join(notes), "caption"), *told])


def finding_in_words(finding: Finding, text: Catalogue, take: Opener) -> Control:
    """A warning is for a cause that has a remedy; one that has none is only a fact."""
    prefix = f"diagnosis.{finding.topic}"
    tone: Tone = "warning" if finding.remedies else "info"
    verdict = text(f"{prefix}.{finding.wording or finding.verdict}", **finding.values)
    offers = [
        button(
            f"{prefix}.{k}",
            text("diagnosis.offer", remedy=remedy_label(text, each), error=percent(each.error)),
            partial(take, each.experiment),
        )
        for k, each in enumerate(finding.remedies)
    ]
    words = f"**{text(f'{prefix}.name')}** {verdict}"
    return prose(words, "success" if finding.verdict == "fine" else tone, *offers)
