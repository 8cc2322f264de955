"""A step's arithmetic says = only where the numbers on screen make it true."""

from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate

POINTS = "data=own&points=1_1_1~5_5_1~-1_-2_-1&shuffle=0&passes=1"


def signs_of(link, step):
    script = f'load("core/workings.js").workedRows(show.runs[0], {step - 1})'
    rows = evaluate(linked_subject(f"{link}&{POINTS}").show(), script)
    return {row["topic"]: "".join(side["sign"] for side in row["sides"]) for row in rows}


def test_a_third_is_written_as_rounded_and_a_whole_number_is_not():
    first, second = signs_of("algo=pa", 1), signs_of("algo=pa", 2)
    assert (first["score"], first["step"], first["weights"]) == ("==", "==≈", "=≈≈")
    assert (second["score"], second["loss"]) == ("≈≈", "=≈=")


def test_tenths_are_exact_though_binary_does_not_hold_them():
    assert {*"".join(signs_of("algo=perceptron&eta=0.1", 3).values())} == {"="}


def test_an_svm_that_only_shrinks_claims_no_step_of_0():
    assert "step" in signs_of("algo=svm&eta=1", 1) and "step" not in signs_of("algo=svm&eta=1", 2)
