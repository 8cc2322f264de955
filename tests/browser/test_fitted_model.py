"""The threshold and the asked point, on screen and through a reload."""

import pytest

FITTED = "?algo=logistic_newton&passes=50&data=imbalanced&n=200&step=5"


def test_a_dragged_threshold_moves_the_line_and_the_measures_and_stays(screen):
    screen.open(FITTED)
    screen.page.click("[data-tab=evaluation]")
    picture = screen.page.locator(".ml-evaluation canvas")
    words, plane = screen.text(".ml-evaluation .ml-why-words"), screen.pixels()
    picture.click(position={"x": 5, "y": 60})
    screen.expect(".ml-evaluation .ml-why-words").to_contain_text("precision 10% · recall 100%")
    assert "recall 100%" not in words and (screen.pixels() != plane).any()
    screen.wait_for_query("cutoff", screen.page.input_value(".ml-evaluation input >> nth=0"))
    screen.reload()
    screen.expect(".ml-evaluation .ml-why-words").to_contain_text("precision 10% · recall 100%")


@pytest.mark.thorough
def test_a_point_is_asked_by_pointing_or_as_people_type_it(screen):
    screen.open(FITTED + "&panel=ask")
    screen.page.click(".ml-plane canvas")
    screen.expect(".ml-ask dl").to_contain_text("Probability")
    for typed in ("1.5, -2", "(1.5 −2)", "1,5; -2", "１.５、－２"):
        screen.page.fill(".ml-ask input", "1")
        screen.expect(".ml-ask").to_contain_text("one number for each feature (2)")
        screen.page.fill(".ml-ask input", typed)
        screen.expect(".ml-ask dl").to_contain_text("(1.5, −2)")
    screen.wait_for_query("ask", "1.5_-2")
    screen.reload()
    screen.expect(".ml-ask dl").to_contain_text("(1.5, −2)")
