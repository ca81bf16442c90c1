"""The server's ranking."""

from discord import app_commands

from bot.chat.clicks import Subject
from bot.chat.messages.words import name
from bot.chat.post import Button, Post
from bot.chat.reply import Reply, answered
from bot.club import leaderboard
from bot.club.leaderboard import PROVISIONAL_MATCHES, Page, Place


@app_commands.command(name="leaderboard", description="See this server's ranking")
@answered
async def show_leaderboard(reply: Reply) -> None:
    await reply.send(_post(await leaderboard.page(reply.club, reply.member, 0), reply.member.user_id))


async def turn_page(reply: Reply, owner_id: int, number: int) -> None:
    """The caller turns the pages of their message; anyone else gets a copy of their own."""
    post = _post(await leaderboard.page(reply.club, reply.member, max(number, 0)), reply.member.user_id)
    await (reply.edit(post) if owner_id == reply.member.user_id else reply.whisper(post))


def _post(page: Page, owner_id: int) -> Post:
    if not page.places:
        return Post("Nobody has finished a rated match here yet. `/challenge` starts one.")
    lines = ["### 🏆 Leaderboard", *(_line(place, page) for place in page.places)]
    if page.own and page.own not in page.places:
        lines += ["…", _line(page.own, page)]
    notes = []
    if any(place.is_provisional for place in filter(None, [*page.places, page.own])):
        notes.append(f"? provisional: fewer than {PROVISIONAL_MATCHES} rated matches")
    if not page.own:
        notes.append("You have no rated match yet")
    buttons = [
        Button("Previous", ("leaderboard", owner_id, page.number - 1), disabled=not page.number),
        Button("Next", ("leaderboard", owner_id, page.number + 1), disabled=not page.has_more),
    ]
    footer = f"-# {' · '.join(notes)}" if notes else ""
    return Post("\n".join(lines), footer=footer, rows=[buttons] if page.number or page.has_more else [])


def _line(place: Place, page: Page) -> str:
    standing = place.standing
    rating = f"{standing.rating.points:.0f}{'?' if place.is_provisional else ''}"
    you = " ◀" if place == page.own else ""
    return f"`{place.rank:>2}` {name(place.player)} · {rating} · {standing.wins} W {standing.losses} L{you}"


SUBJECT = Subject([show_leaderboard], {"leaderboard": turn_page})
