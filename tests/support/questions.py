"""Running a club's operation without Discord, and so without anyone to ask."""

from bot.club.questions import Answers, Unanswered


async def answering(operation, choose=lambda _question: True):
    """`operation` takes the answers so far."""
    given = []
    while True:
        try:
            return await operation(Answers(given))
        except Unanswered as stop:
            given.append((stop.question, choose(stop.question)))
