"""Every way the coach says no. Each message is fit to show to a member."""

from engine.text import Explained, Words, say

# Translators: the evaluator is the program that judges positions.
_FAILED = say("The evaluator could not work that out. Please try again in a moment.")


class CoachError(Explained):
    """The question went unanswered; nothing was changed."""


class CoachUnavailable(CoachError):
    """The evaluator cannot run here."""


class CoachBusy(CoachError):
    """Too many questions are waiting, or the member has had their share for now."""


class CoachFailed(CoachError):
    """The evaluator broke on this question, and a restart did not help."""

    def __init__(self, reason: Words = _FAILED) -> None:
        super().__init__(reason)
