"""One page of a server's ranking."""

from bot.chat.messages import routes
from bot.chat.messages.words import name
from bot.chat.transport.post import Button, Post
from bot.club.standings.leaderboard import PROVISIONAL_MATCHES, Page, Place
from bot.club.standings.skill import FEWEST_DECISIONS, RECENT_MATCHES
from bot.model.standings import Order

_SKILL_RULE = f"PR over the last {RECENT_MATCHES} rated matches, given {FEWEST_DECISIONS} decisions; lower is better"


def post(page: Page, owner_id: int) -> Post:
    by_skill = page.order is Order.SKILL
    if not page.places:
        when = f" in season {page.season}" if page.latest_season > 1 else " here yet"
        if by_skill:
            return Post(f"Nobody has a skill ranking{when}. It is {_SKILL_RULE}.")
        return Post(f"Nobody has finished a rated match{when}. `/challenge` starts one.")
    title = "### 🏆 Leaderboard" + ("" if page.order is Order.RATING else f" by {page.order.value}")
    lines = [title + (f" · season {page.season}" if page.latest_season > 1 else "")]
    lines += [_line(place, page) for place in page.places]
    if page.own and page.own not in page.places:
        lines += ["…", _line(page.own, page)]
    notes = ["👥 different opponents"]
    if by_skill:
        notes.append(_SKILL_RULE)
    elif any(place.is_provisional for place in filter(None, [*page.places, page.own])):
        notes.append(f"? provisional: fewer than {PROVISIONAL_MATCHES} rated matches")
    if not page.own:
        notes.append("you are not on this table")
    table = (owner_id, list(Order).index(page.order), page.season)
    buttons = [
        Button("Previous", routes.LEADERBOARD(*table, page.number - 1), disabled=not page.number),
        Button("Next", routes.LEADERBOARD(*table, page.number + 1), disabled=not page.has_more),
    ]
    return Post(
        "\n".join(lines), footer=f"-# {' · '.join(notes)}", rows=[buttons] if page.number or page.has_more else []
    )


def _line(place: Place, page: Page) -> str:
    standing = place.standing
    figure = f"{standing.rating.points:.0f}{'?' if place.is_provisional else ''}"
    if page.order is Order.SKILL:
        figure = f"PR {standing.pr:.1f}"
    record = f"{standing.wins} W {standing.losses} L · 👥{page.opponents.get(place.player.id, 0)}"
    return f"`{place.rank:>2}` {name(place.player)} · {figure} · {record}{' ◀' if place == page.own else ''}"
