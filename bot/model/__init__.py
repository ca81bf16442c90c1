"""The club's values. None of them needs I/O."""
