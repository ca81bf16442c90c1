"""Members understand what they must in every language."""

import random
import re
from dataclasses import dataclass, replace

import pytest

from bot.language import spoken
from bot.language.catalogue import Catalogue
from bot.render.board.alt_text import describe_board
from bot.render.board.scene import Scene
from engine import Play, legal_plays
from engine.color import ByColor, Color
from engine.position import STARTING_POSITION
from harness import entries
from harness.boards import Board, read_board
from harness.loopback.payloads import Attachment, Channel, Message
from scripts.catalogues import extracted


@dataclass(frozen=True, eq=False)
class Backwards(Catalogue):
    def template(self, message):
        return "".join(reversed(re.findall(r"\{\w+\}|.", super().template(message))))


def test_every_entry_that_they_know_is_one_that_the_bot_has():
    template = extracted()
    for known in vars(entries).values():
        for each in known.both if isinstance(known, ByColor) else known if type(known) is tuple else [known]:
            assert not isinstance(each, entries.Entry) or template.get(each.english, each.context), each.english


@pytest.mark.parametrize("code", [*spoken.codes(), "backwards"])
def test_each_board_of_a_game_is_read_as_it_was_shown(code, monkeypatch):
    language = spoken.first_spoken(code)
    if code == "backwards":
        language = Backwards(code, "en_GB")
        monkeypatch.setattr(spoken, "every", lambda: [spoken.ENGLISH, language])
    rng, scene = random.Random(1), Scene(STARTING_POSITION, Color.WHITE)
    while scene.position.flipped().pips:
        dice = tuple(sorted((rng.randint(1, 6), rng.randint(1, 6)), reverse=True))
        play = rng.choice(legal_plays(scene.position, dice) or [Play((), scene.position)])
        for shown in scene, replace(scene, dice=dice), replace(scene.after(play), dice=dice, spent=dice):
            picture = Attachment(1, "board-1-1.png", 1, language.word(describe_board(shown)))
            found = read_board(Message(1, Channel(1, 1), attachments=(picture,)))
            assert found == Board(shown.viewer, shown.position, shown.dice, bool(shown.spent)), picture.description
        scene = Scene(play.result.flipped(), scene.viewer.opponent)
