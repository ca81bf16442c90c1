"""An organiser's menus for who plays in a tournament, and in which division."""

from collections.abc import Callable

from bot.chat.messages import routes
from bot.chat.messages.words import name_in_list, one_line, title
from bot.chat.transport.post import MENU_OPTIONS, Menu, Post
from bot.chat.transport.routing import Target
from bot.club.tournaments.entries import Lineup
from bot.model.players import Player
from bot.model.tournaments import Stage


def post(lineup: Lineup) -> Post:
    event, divisions = lineup.event, lineup.divisions
    playing = [player for group in divisions for player in group]
    lines = [f"### Players of {title(event.name)}"]
    for number, group in enumerate(divisions, 1):
        names = ", ".join(name_in_list(each, len(playing)) for each in group)
        lines.append(
            f"**Division {number} ({len(group)}):** {names}"
            if divisions[1:]
            else f"**Playing ({len(group)}):** {names}"
        )
    may_move = event.stage is Stage.SIGN_UP and len(divisions) > 1
    lines += ["-# That is how they would start now. Someone whom you move stays there."] * may_move
    lines.append(
        "-# To add someone who is not in the menu, or a new guest, use `/tournament rule` with `is entered`."
        if event.is_over_the_board
        else "-# To add someone who is not in the menu, use `/tournament rule` with `is entered`."
    )
    menus = [
        *_menus("Add a player", routes.ENTER_PLAYER, event.id, lineup.others),
        *_menus("Drop a player", routes.DROP_PLAYER, event.id, playing),
        *_menus("Move to another division", routes.MOVE_PLAYER, event.id, playing if may_move else []),
    ]
    is_open = event.stage in (Stage.SIGN_UP, Stage.RUNNING)
    return Post("\n".join(lines), rows=[[each] for each in menus if is_open], is_layout=True)


def _menus(placeholder: str, route: Callable[[int, int, int], Target], key: int, players: list[Player]) -> list[Menu]:
    """In the order of the alphabet. Where it takes several, each says which part it has."""
    named = sorted(((one_line(each.name) or "?", each.id) for each in players), key=lambda each: each[0].casefold())
    parts = [named[at : at + MENU_OPTIONS] for at in range(0, len(named), MENU_OPTIONS)]
    return [
        Menu(
            f"{placeholder}: {part[0][0][:2]}–{part[-1][0][:2]}" if parts[1:] else placeholder,
            {route(key, slot, player_id): label for label, player_id in part},
        )
        for slot, part in enumerate(parts)
    ]
