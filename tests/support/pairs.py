"""Two players and their match, in a chat outside the server. They play by buttons alone."""

import re

from bot.club.play import matches
from bot.demo.stage import buttons_of, menus_of
from engine.position import Position
from tests.support.club import answer, labels


class Pair:
    """`white` has the app in their account. Without `red`, they play the computer."""

    def __init__(self, server, chat, white, red=None):
        self.server, self.chat, self.white, self.red = server, chat, white, red

    async def start(self, *rolls, **terms):
        """By default it opens with White's 3-1."""
        self.server.rolls = dict(enumerate(rolls or [(3, 1)], 1))
        if self.red:
            self.offer = answer(await self.chat.slash(self.white, "challenge", **terms))
            await self.chat.click(self.red, "Accept", self.offer)
        else:
            await self.chat.slash(self.white, "challenge", level="beginner", **terms)
        self.id = await self.server.db.value("SELECT max(id) FROM matches")
        return self

    async def record(self):
        return await matches.load(self.server.db, self.id)

    async def board(self):
        board_id = (await self.record()).board_id
        return next(each for each in self.chat.seen_by(self.white) if each.id == board_id)

    async def awaited(self):
        record = await self.record()
        return self.white if record.players[record.state.awaited].user_id == self.white.id else self.red

    async def tap(self, *wanted):
        """Those buttons of the board, or else any one that gets on with the turn."""
        who, board = await self.awaited(), await self.board()
        if not wanted and (menus := menus_of(board)):
            return await self.chat.select(who, menus[0].options[0].label, board)
        for label in wanted or [next(each for each in labels(board) if re.search("/|^(Confirm|Roll|Take)$", each))]:
            result = await self.chat.click(who, label, await self.board())
        return result

    async def turn(self):
        seq = (await self.record()).seq
        while (await self.record()).seq == seq:
            await self.tap()

    async def arrange(self, *next_rolls, **changes):
        """For the chat's only live match."""
        await self.server.arrange(*next_rolls, channel=self.chat, **changes)
        await self.chat.slash(self.white, "board")

    async def finish(self):
        """White wins."""
        await self.arrange(position=Position.of({3: 1}, {6: 2}), dice=(4, 1))
        await self.turn()

    def live_boards(self):
        """The messages that ask for a decision in this match."""
        turn = re.compile(f"(step|confirm|roll|take):{self.id}:")
        seen = self.chat.seen_by(self.white)
        return [each.id for each in seen if any(turn.match(button.custom_id) for button in buttons_of(each))]
