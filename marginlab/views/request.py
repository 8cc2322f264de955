"""All that a browser, a command or a deck can say to `answer`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from marginlab.waiting import ProgressBar


@dataclass(frozen=True)
class Action:
    """A gesture on the control with this id. A held one is only previewed, and is never kept."""

    id: str
    value: Any = None
    held: bool = False


@dataclass(frozen=True)
class Request:
    """Without actions, it opens its link."""

    link: str = ""
    # The piece of work in hand of each kind, and the files in the open dialog.
    own: Mapping[str, bytes] = field(default_factory=dict)
    language: str = "en"  # unless the link names one
    actions: Sequence[Action] = ()
    remembered: Mapping[str, str] = field(default_factory=dict)  # from the tab's earlier answers
    dialog: Mapping[str, str] = field(default_factory=dict)  # as the last answer left it
    unfolded: Collection[str] = ()  # the ids of the open groups
    has_show: bool = False  # whether the browser still has the show of this link
    is_cancelled: bool = False  # The user wants the controls without waiting for the run.
    is_presenter: bool = False
    progress: ProgressBar = iter

    @property
    def is_held(self) -> bool:
        return any(action.held for action in self.actions)
