"""The kinds of thing that an audit can find wrong."""

Problem = tuple[str, str]
"""A kind, and a description."""

KINDS = (
    LOST := "acknowledged decisions lost",
    REPEATED := "decisions applied twice, or never sent",
    TIMED_OUT := "matches lost on time by a player who kept trying",
    CHANGED := "rolls or boards changed",
    UNPOSTED := "latest boards never posted",
    STRAY := "stale boards with live buttons",
    STALLED := "matches left paused, or with no clock running",
    MISRATED := "results not rated once, by the formula",
    MISPLACED := "matches with ratings or a clock outside the bot's servers",
    CORRUPT := "integrity faults",
)
