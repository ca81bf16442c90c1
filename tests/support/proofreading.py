"""Every post that a test of the whole bot sends is also worded in each language, and in a made-up one.

The made-up language has no Latin letters, so any that are left bypassed the catalogue, unless a member brought them.
"""

import json
import re
from dataclasses import dataclass

from bot.chat.transport import wording
from bot.chat.transport.post import Button
from bot.language import spoken
from bot.language.catalogue import Catalogue

_TO_WIDE = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}
_NOT_WORDS = re.compile(
    r"""\ufdd0(?!Former\ member|Computer\ \\\().*?\ufdd2   # a member's own text
    | ```.*?``` | `[^`]*` | https://\S+ | <t:\d+:\w>
    | \bbar/ | /off\b""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[A-Za-z]{2,}")
_SAME_EVERYWHERE = {"PR", "XGID", "OGID", "GNU", "ID", "UTC", "CSV", "SGF", "XG", "BGBlitz"}


@dataclass(frozen=True, eq=False)
class Pseudo(Catalogue):
    """English in full-width letters, with Russian lists and dates."""

    code: str = "pseudo"
    locale: str = "ru"

    def template(self, message):
        return re.sub(
            r"\{\w+\}|(.)", lambda each: each[1].translate(_TO_WIDE) if each[1] else each[0], super().template(message)
        )


PSEUDO = Pseudo()


def all_words(form):
    """Of a worded post, piece by piece."""
    labels = [
        label
        for row in form.rows
        for each in row
        for label in ([each.label] if isinstance(each, Button) else [each.placeholder, *each.options.values()])
    ]
    return [*form.text.splitlines(), *form.footer.splitlines(), form.alt_text, *map(form.language.word, labels)]


def latin_words(text):
    return set(_WORD.findall(_NOT_WORDS.sub(" ", text))) - _SAME_EVERYWHERE


class Proofreader:
    def __init__(self, monkeypatch):
        self.posts = []
        self.brought = {spoken.own_name(code) for code in spoken.codes()}
        """Members' own text."""
        in_words = self._in_words = wording.in_words
        monkeypatch.setattr(
            wording, "in_words", lambda post, language: self.posts.append(post) or in_words(post, language)
        )

    def watch(self, env):
        emit = env.backend.emit

        def noted(event, payload, *more, **options):
            if event == "INTERACTION_CREATE":
                self.brought.update(
                    re.findall(r'"(?:value|filename)": "((?:[^"\\]|\\.)*)"', json.dumps(payload, ensure_ascii=False))
                )
            return emit(event, payload, *more, **options)

        env.backend.emit = noted

    def faults(self, env):
        members = [member for guild in env.backend.guilds.values() for member in guild.members.values()]
        names = [f"{each.name} {each.global_name}" for each in env.backend.users.values()]
        allowed = set(_WORD.findall(" ".join([*self.brought, *names, *(each.nick or "" for each in members)])))
        found = {}
        for post in self.posts:
            for piece in all_words(self._in_words(post, PSEUDO)):
                if left := latin_words(piece) - allowed:
                    found[f"{sorted(left)} bypassed the catalogue in {piece!r}"] = None
            for language in spoken.every():
                form = self._in_words(post, language)
                found |= {
                    f"in {language.code}, {each} is too long in {form.text[:80]!r}": None for each in form.excesses()
                }
        return list(found)
