"""The running demo with seeded dice, and no browser."""

from contextlib import asynccontextmanager

from bot.chat.transport.routing import Target
from bot.demo.judgement import sensible_play
from bot.demo.running import running_demo
from bot.demo.stage import READING_SECONDS, buttons_of, text_of
from bot.demo.visit import Visit
from bot.store.tables import matches
from engine import dice


def seeded(*rolls):
    """Every match opens with `rolls`, by default the challenger's 3-1, and goes on with the same dice each time."""
    chosen = dict(enumerate(rolls or [(3, 1)], 1))
    return lambda _seed, _salt, number: chosen.get(number) or dice.roll(b"demo", 0, number)


@asynccontextmanager
async def seeded_demo(*rolls, welcomes=False):
    """The regulars wait for `let_regulars_act`, so that a slow machine sees the same scene as a fast one."""
    async with running_demo(roll=seeded(*rolls), analysing=False, regulars_wait=True, welcomes=welcomes) as demo:
        yield demo


def visit(demo, number, place=None):
    """As `Player number`: 1 and 2 are organisers, 3 is an ordinary member, and the rest play by themselves."""
    stage = demo.stage
    return Visit(demo.live, [*stage.members, *stage.regulars][number - 1], place or stage.channel)


async def send(visit, line):
    """Gives the text of the last message that the member then sees."""
    await visit.send(line)
    await visit.live.finish_work()
    return text_of(visit.messages[-1])


async def press(visit, route):
    """The newest button with that route, after time to read it."""
    await visit.live.jump(READING_SECONDS)
    buttons = [(message.id, each.custom_id) for message in visit.messages for each in buttons_of(message)]
    await visit.press(*[each for each in buttons if route.fits(Target.read(each[1]))][-1])
    await visit.live.finish_work()


async def live_match(visit):
    return await matches.live_in(visit.live.stage.bot.club.db, visit.place.id)


async def type_turn(visit):
    state = (await live_match(visit)).state
    await send(visit, f"/move {sensible_play(state.position, state.dice)}" if state.dice else "/roll")


async def let_regulars_act(demo, seconds=1):
    for _ in range(seconds):
        await demo.live.jump(READING_SECONDS)
        await demo.let_regulars_act()
