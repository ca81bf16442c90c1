"""A match file that a member has sent for review."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Upload:
    id: int
    content: bytes
    findings: list[str]
