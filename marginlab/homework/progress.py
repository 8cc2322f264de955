"""How far a student has come with a problem."""

from dataclasses import dataclass
from math import isfinite
from typing import Any

from learners import InputError


@dataclass(frozen=True)
class PracticeState:
    solved: int = 0
    revealed: int = 0  # of the solved steps
    weights: tuple[float, ...] = ()  # after the last step, as the student rounded them

    def after(self, step: int, weights: tuple[float, ...] = ()) -> "PracticeState":
        """Once the step of this index is answered, or without weights revealed. Only once."""
        if step != self.solved:
            return self
        return PracticeState(step + 1, self.revealed + (not weights), weights)


def progress_in(entry: dict[str, Any]) -> PracticeState:
    solved, revealed, weights = entry["solved"], entry["revealed"], (*map(float, entry["weights"]),)
    counted = type(solved) is type(revealed) is int and 0 <= revealed <= solved
    if not (counted and len(weights) in (0, 3) and all(map(isfinite, weights))):
        raise InputError("this is not the progress of a problem")
    return PracticeState(solved, revealed, weights)
