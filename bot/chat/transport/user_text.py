"""Marking users' text in a message, so that the message can be sent again without it if AutoMod objects.

The marks are Unicode noncharacters. `words.one_line` keeps them out of what users write, and none reaches Discord.
"""

import re

MARKS = _OPEN, _ELSE, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKED = re.compile(f"{_OPEN}(.*?){_ELSE}(.*?){_CLOSE}")


def escaped(line: str) -> str:
    """Unable to format, link or ping."""
    return re.sub(r"[\\*_~`|<>\[\]()#:.\-]", r"\\\g<0>", line).replace("@", "@\u200b")


def marked(text: str, instead: str) -> str:
    return f"{_OPEN}{text}{_ELSE}{instead}{_CLOSE}"


def shown(text: str) -> str:
    return _MARKED.sub(r"\1", text)


def withheld(text: str) -> str:
    return _MARKED.sub(r"\2", text)
