"""The launcher, after it has planted in the bot each fault that $PLANTS names."""

import os
import runpy
from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.transport.outgoing.wording import in_words
from bot.chat.transport.post import Button
from bot.chat.transport.sender import Sender
from bot.club.fixtures import rounds
from bot.club.standings import results
from bot.language.spoken import ENGLISH
from bot.store.tables import due
from harness.process import LAUNCHER


def no_time_given_back():
    async def postpone(*_arguments):
        pass

    due.postpone = postpone


def closing_doubled():
    def is_closing(post):
        buttons = [each for row in in_words(post, ENGLISH).rows for each in row if isinstance(each, Button)]
        return any(routes.VERIFY.fits(each.target) for each in buttons)

    _double("send", is_closing)


def winner_announced_twice():
    _double("announce", lambda post: post.name.startswith("notice-"))


def loser_advances():
    winner = rounds._winner
    rounds._winner = lambda *arguments: winner(*arguments).opponent


def winner_loses_rating():
    rate = results.rate
    results.rate = lambda winner, loser, *rest, **options: rate(loser, winner, *rest, **options)[::-1]


def _double(method, is_chosen):
    usual = getattr(Sender, method)

    async def twice(sender, place, post, *arguments, **options):
        if post.name and is_chosen(post):
            await sender.announce(place, replace(post, name=""))  # A name would let Discord ignore the second.
        return await usual(sender, place, post, *arguments, **options)

    setattr(Sender, method, twice)


if __name__ == "__main__":
    for name in os.environ["PLANTS"].split():
        globals()[name]()
    runpy.run_module(LAUNCHER, run_name="__main__")
