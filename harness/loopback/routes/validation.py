"""What Discord would refuse in a payload: by its OpenAPI file, and by the rules that the file leaves out."""

import json
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError, best_match
from jsonschema.protocols import Validator
from jsonschema.validators import extend

from harness.loopback.payloads import COMPONENTS_V2, UPLOAD, Json, Message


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
