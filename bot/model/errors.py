"""How storing can fail. Every layer above the store must be able to tell a member."""


class StoreError(Exception):
    """The database cannot be opened, read or written. A transaction that raises this changed nothing."""


class OutcomeUnknown(Exception):
    """A commit was sent, and nothing says whether it was made. No StoreError, so nobody is told that it was not."""
