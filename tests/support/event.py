"""Running a tournament through Discord."""

from bot.model.tournaments import Stage
from bot.store.tables import matches as stored
from bot.store.tables.events import tournaments

DAY = 86400


class Event:
    """A tournament whose members are named for the order in which they joined."""

    def __init__(self, server):
        self.server = server
        self.id = 1

    async def open(self, size, *, start=True, name="Player {}", **options):
        server = self.server
        server.rolls = {1: (3, 1)}
        self.members = [server.member(name.format(number + 1)) for number in range(size)]
        self.message = (await server.slash(server.admin, "tournament create", **{"length": 1, **options})).response
        for member in self.members:
            await server.click(member, "Join", self.message)
        if start:
            await server.click(server.admin, "Start", self.message)
            await server.wait(0)

    async def stored(self):
        return await tournaments.get(self.server.db, self.id)

    async def live(self):
        """The matches in progress, by their players' numbers."""
        records = await stored.live_in_server(self.server.db, self.server.guild.id)
        return {tuple(int(name[-1]) for name in record.names.both): record for record in records}

    def thread(self, record):
        return next(
            each for each in (*self.server.channel.threads, self.server.channel) if each.id == record.channel_id
        )

    async def arrange(self, first, second):
        """Two league players agree to play their fixture."""
        offer = await self.server.slash(self.members[first - 1], "tournament play", opponent=self.members[second - 1])
        await self.server.click(self.members[second - 1], "Accept", offer.response)

    async def report(self, winner, loser, by=None, **options):
        """By default an organiser's word, which is enough."""
        pair = {"winner": self.members[winner - 1], "loser": self.members[loser - 1]}
        self.server.clock += 3  # Or many in a row would pass the limit for a minute.
        return await self.server.slash(self.members[by - 1] if by else self.server.admin, "result", **pair, **options)

    async def rule(self, number, ruling, **options):
        return await self.server.slash(
            self.server.admin, "tournament rule", member=self.members[number - 1], ruling=ruling, **options
        )

    async def void(self, match_id):
        return await self.server.slash(self.server.admin, "admin void", match=match_id)

    async def win(self, winner, loser):
        record = (await self.live())[min(winner, loser), max(winner, loser)]
        await self.server.until_both_have_played(self.thread(record))
        await self.server.slash(self.members[loser - 1], "resign", self.thread(record), what="match")

    async def time_out(self):
        await self.server.wait(DAY - 4 * 3600)
        await self.server.wait(4 * 3600)

    async def champion(self):
        tournament = await self.stored()
        assert tournament.stage is Stage.FINISHED
        return tournament.champion and tournament.champion.name
