"""Usage: python -m scripts.catalogues [LANGUAGE...]

Brings the catalogues up to date with the source, and lists the entries that need a translator. A language that has no
catalogue yet gets an empty one.
"""

import ast
import gettext
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.language.entries import arguments_of, fault_of, forms_of
from bot.language.spoken import FOLDER

ROOT = Path(__file__).parents[1]
_LITERALS = {"say": 1, "say_as": 2, "plural": 2}
_DESCRIPTION = "Shown in Discord's list of commands: at most 100 characters."
_FACT = (
    'An item in the list after "The best play\'s gains:" or "Its costs:", so it has no capital or full stop. "It" is '
    "the best play. A point is one of the board's, by its number, and {points} is one or several: 4 and 5. {other} is "
    "the same count for another play, and either may be 0. Keep it short."
)
_HINTS = {
    **dict.fromkeys(("Merit", "by_count"), _FACT),
    "Button": "A button: keep it about as short as the English.",
    "member_menu": "An entry in a member's menu: at most 32 characters.",
    **dict.fromkeys(("slash", "describe", "choices", "Group"), _DESCRIPTION),
}
_COMMENT = re.compile(r"^ *# Translators: (.*(?:\n *# .*)*)\n", re.MULTILINE)
_VERBATIM = re.compile(r"`/[^`]*`|`\w+[_:][^`]*`")


def extracted() -> Catalog:
    """Babel's own extractor misses a message among another's arguments, and cannot check that those are all given."""
    template = Catalog(project="discord-backgammon", fuzzy=False)
    for path in sorted(each for package in ("bot", "engine") for each in (ROOT / package).rglob("*.py")):
        source, name = path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix()
        comments = [(source.count("\n", 0, each.end()), each[1]) for each in _COMMENT.finditer(source)]
        for call, hint in sorted(_calls(ast.parse(source)), key=lambda each: (each[0].lineno, each[0].col_offset)):
            notes = [hint] if hint else []
            while comments and comments[0][0] < call.lineno:
                notes.append(re.sub(r"\n *# ", " ", comments.pop(0)[1]))
            context, english = _read_call(call, f"{name}:{call.lineno}")
            template.add(english, locations=[(name, 0)], auto_comments=notes, context=context)
    return template


def _calls(node: ast.AST, hint: str | None = None) -> Iterator[tuple[ast.Call, str | None]]:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        hint = _HINTS.get(node.func.id, hint)
        if node.func.id in _LITERALS:
            yield node, hint
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, hint)


def _read_call(call: ast.Call, where: str) -> tuple[str | None, str | tuple[str, str]]:
    function = ast.unparse(call.func)
    texts = [getattr(each, "value", None) for each in call.args[: _LITERALS[function]]]
    literals = [each for each in texts if isinstance(each, str)]
    if len(literals) != _LITERALS[function]:
        raise ValueError(f"{where}: {function} takes literal text")
    context = literals.pop(0) if function == "say_as" else None
    given, shown = {each.arg for each in call.keywords}, arguments_of(literals[-1])
    if None not in given and given != shown - ({"count"} if function == "plural" else set()):
        raise ValueError(f"{where}: the message has {sorted(shown)}, and is given {sorted(map(str, given))}")
    return context, (literals[0], literals[1]) if function == "plural" else literals[0]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def faults(catalogue: Catalog, template: Catalog) -> list[str]:
    """All that keeps it from being complete and up to date."""
    have, wanted = (
        {(each.context, tuple(forms_of(each.id))) for each in one if each.id} for one in (catalogue, template)
    )
    found = [f"{english[0]!r}: it is missing" for _, english in wanted - have]
    found += [f"{english[0]!r}: the source no longer has it" for _, english in have - wanted]
    form_for = gettext.c2py(catalogue.plural_expr)
    for each in filter(lambda each: each.id, catalogue):
        english = forms_of(each.id)
        lost = [
            code for code in _VERBATIM.findall(english[-1]) if any(code not in form for form in forms_of(each.string))
        ]
        if fault := fault_of(each, form_for) or (lost and f"{lost[0]} must stay as it is"):
            found.append(f"{english[0]!r}: {fault}")
    return sorted(found)


def update(path: Path, template: Catalog) -> Catalog:
    """An entry whose English has changed a little keeps its translation, marked as fuzzy."""
    catalogue = read(path) if path.exists() else Catalog(path.stem, header_comment="", project=template.project)
    catalogue.update(template, update_creation_date=False)
    catalogue.fuzzy = False
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    return catalogue


def main(codes: list[str]) -> int:
    codes = [each.replace("-", "_") for each in codes]
    if unknown := [each for each in codes if not localedata.exists(each)]:
        print(f"{unknown[0]} is not a language's code. Give one such as it or pt-BR.", file=sys.stderr)
        return 2
    template = extracted()
    paths = [FOLDER / f"{code}.po" for code in codes] or sorted(FOLDER.glob("*.po"))
    found = [f"{path.name}: {fault}" for path in paths for fault in faults(update(path, template), template)]
    print("\n".join([*found, f"{len(template)} messages; {len(found)} entries need work."]))
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
