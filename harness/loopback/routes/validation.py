"""What Discord would refuse in a payload: by its OpenAPI file, and by the rules that the file leaves out."""

import json
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from discord import Locale
from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError, best_match
from jsonschema.protocols import Validator
from jsonschema.validators import extend

from harness.loopback.payloads import COMPONENTS_V2, UPLOAD, Json, Message

_LONGEST_NAME, _LONGEST_DESCRIPTION, _LONGEST_CHOICE, _LONGEST_COMMAND = 32, 100, 100, 8000
_LOCALES = {each.value for each in Locale}


def schema_error(method: str, path: str, payload: object) -> str | None:
    """`path` is as the file spells it. None if the payload is valid, or the file is not at hand."""
    validator = _validator(os.environ.get("BACKGAMMON_TEST_DATA"), method.lower(), path)
    error = best_match(validator.iter_errors(_with_string_ids(payload))) if validator else None
    return f"{error.json_path}: {error.message[:300]}" if error else None


def message_error(message: Message) -> str | None:
    ids = [control["custom_id"] for control in message.controls]
    numbers = [part["id"] for part in message.parts]
    shown = {picture["media"]["url"] for picture in message.pictures}
    is_layout = message.flags & COMPONENTS_V2
    broken = {
        "the message is empty": not (message.text or message.files or ids),
        "a custom id is repeated": len(ids) != len(set(ids)),
        "a component's id is repeated": len(numbers) != len(set(numbers)),
        "a file is empty": 0 in message.files.values(),
        "a picture has no file": shown - {UPLOAD + name for name in message.files},
        "a layout has content": is_layout and message.content,
        "a layout is too large": is_layout and (len(message.parts) > 40 or len(message.text) > 4000),
        "there are more than five rows": not is_layout and len(message.components) > 5,
    }
    return next((problem for problem, found in broken.items() if found), None)


def command_error(command: Json) -> str | None:
    """Each localisation has its original's limit. Towards a command's own, a field counts once, at its longest."""
    total = 0
    for part, limits in _parts_of(command):
        total += len(str(part.get("value", "")))
        for field, most in limits.items():
            localised = part.get(f"{field}_localizations") or {}
            if unknown := localised.keys() - _LOCALES:
                return f"{command['name']}: Discord has no locale {min(unknown)}"
            forms = [*filter(None, [part.get(field)]), *localised.values()]
            if unfit := [each for each in forms if not 0 < len(each) <= most]:
                return f"{command['name']}: the {field} {unfit[0]!r} must have from 1 to {most} characters"
            total += max(map(len, forms), default=0)
    return f"{command['name']} has {total} characters in all" if total > _LONGEST_COMMAND else None


def _parts_of(command: Json) -> Iterator[tuple[Json, dict[str, int]]]:
    """Itself, its options at any depth and their choices, each with the limits of its fields."""
    yield command, {"name": _LONGEST_NAME, "description": _LONGEST_DESCRIPTION}
    yield from ((each, {"name": _LONGEST_CHOICE}) for each in command.get("choices") or ())
    for option in command.get("options") or ():
        yield from _parts_of(option)


@cache
def _validator(folder: str | None, method: str, path: str) -> Validator | None:
    if not (spec := _spec(folder)):
        return None
    schema = spec["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
    validator: Validator = _Validator(_inlined(schema, spec["components"]["schemas"]))
    return validator


def _inlined(schema: Any, named: Json) -> Any:
    """With its references looked up once, and its long lists of constants made into enums."""
    if isinstance(schema, list):
        return [_inlined(each, named) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(named[schema["$ref"].rsplit("/", 1)[1]], named)
    if (choices := schema.get("oneOf")) and all("const" in each for each in choices):
        schema = {"enum": [each["const"] for each in choices]}
    return {keyword: _inlined(value, named) for keyword, value in schema.items()}


def _union(keyword: str) -> Callable[[Validator, list[Json], object, Json], Iterator[ValidationError]]:
    """Tries only the branches whose `type` fits. That is many times faster, and the error names the real fault."""

    def check(validator: Validator, branches: list[Json], instance: object, schema: Json) -> Iterator[ValidationError]:
        kind = instance.get("type") if isinstance(instance, dict) else None
        fitting = [each for each in branches if kind is None or kind in _kinds_of(each, default=[kind])]
        yield from Draft202012Validator.VALIDATORS[keyword](validator, fitting or branches, instance, schema)

    return check


def _kinds_of(schema: Json, default: list[object]) -> list[object]:
    return list(schema.get("properties", {}).get("type", {}).get("enum", default))


_Validator = extend(Draft202012Validator, {keyword: _union(keyword) for keyword in ("oneOf", "anyOf")})  # type: ignore[no-untyped-call]


@cache
def _spec(folder: str | None) -> Json | None:
    path = Path(folder or "") / "discord-openapi.json"
    return json.loads(path.read_bytes()) if folder and path.exists() else None


def _with_string_ids(value: object, key: str | None = None) -> Any:
    """Discord takes an id as a number too, which the file does not say."""
    if isinstance(value, dict):
        return {name: _with_string_ids(item, key if key == "attachments" else name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_string_ids(item, key) for item in value]
    return str(value) if key in ("attachments", "users", "recipient_id") and isinstance(value, int) else value
