"""Whether an entry of a catalogue can stand in for its English."""

import re
from collections.abc import Callable, Sequence
from string import Formatter

from babel.messages.catalog import Message

_ARGUMENT = re.compile(r"[a-z_][a-z0-9_]*")
_COUNTS = range(2, 200)


def forms_of(text: str | Sequence[str] | None) -> Sequence[str]:
    """Of an entry's English or its translation: one, unless it has a plural."""
    return [text or ""] if text is None or isinstance(text, str) else text


def arguments_of(template: str) -> set[str]:
    """Raises ValueError for anything in braces but a plain name."""
    fields = [each[1:] for each in Formatter().parse(template) if each[1] is not None]
    if any(spec or conversion or not _ARGUMENT.fullmatch(name or "") for name, spec, conversion in fields):
        raise ValueError("only a name may stand in braces")
    return {name for name, _, _ in fields if name}


def fault_of(entry: Message, form_for: Callable[[int], int]) -> str | None:
    """`form_for` is the catalogue's plural rule. A form that serves no count above 1 may leave `{count}` out."""
    forms = forms_of(entry.string)
    if not all(forms):
        return "it is not translated"
    if entry.fuzzy:
        return "it is marked as fuzzy"
    for number, form in enumerate(forms):
        try:
            wanted, found = arguments_of(forms_of(entry.id)[-1]), arguments_of(form)
        except ValueError as error:
            return f"its braces are wrong: {error}"
        if entry.pluralizable and ("count" not in wanted or number not in map(form_for, _COUNTS)):
            wanted, found = wanted - {"count"}, found - {"count"}
        if found != wanted:
            return f"its arguments are {sorted(found)}, and the English has {sorted(wanted)}"
    return None
