"""An organiser's menus for who plays in a tournament, and in which division."""

from collections.abc import Callable

from bot.chat.messages import routes
from bot.chat.messages.events.corrections import VERDICTS
from bot.chat.messages.events.lists import counted
from bot.chat.messages.words import labelled, name_in_list, plain_name, small, title
from bot.chat.transport.post import MENU_OPTIONS, Menu, Post
from bot.chat.transport.routing import Target
from bot.club.tournaments.entries import Lineup
from bot.model.players import Player
from bot.model.tournaments import Stage
from engine.text import Text, Words, laid_out, lines, say, say_as


def post(lineup: Lineup) -> Post:
    event, divisions = lineup.event, lineup.divisions
    playing = [player for group in divisions for player in group]
    said: list[Words] = [laid_out("### {}", say("Players of {tournament}", tournament=title(event.called)))]
    for number, group in enumerate(divisions, 1):
        label = say("Division {number}", number=number) if divisions[1:] else say_as("a list of players", "Playing")
        said.append(counted(label, [name_in_list(each, len(playing)) for each in group]))
    may_move = event.stage is Stage.SIGN_UP and len(divisions) > 1
    # Translators: under a list of a league's divisions.
    said += [small(say("That is how they would start now. Someone whom you move stays there."))] * may_move
    menus = [
        *_menus(say("Add a player"), routes.ENTER_PLAYER, event.id, lineup.others),
        *_menus(say("Drop a player"), routes.DROP_PLAYER, event.id, playing),
        *_menus(say("Move to another division"), routes.MOVE_PLAYER, event.id, playing if may_move else []),
    ]
    is_open = event.stage in (Stage.SIGN_UP, Stage.RUNNING)
    text = lines(*said, small(_how_to_add(takes_guests=event.is_over_the_board)))
    return Post(text, rows=[[each] for each in menus if is_open], is_layout=True)


def _how_to_add(*, takes_guests: bool) -> Text:
    choice = VERDICTS["is entered"]
    if takes_guests:
        # Translators: {choice} is the label of one of the command's choices.
        return say(
            "To add someone who is not in the menu, or a new guest, use `/tournament rule` with `{choice}`.",
            choice=choice,
        )
    # Translators: {choice} is the label of one of the command's choices.
    return say("To add someone who is not in the menu, use `/tournament rule` with `{choice}`.", choice=choice)


def _menus(placeholder: Text, route: Callable[[int, int, int], Target], key: int, players: list[Player]) -> list[Menu]:
    """In the order of the alphabet. Where it takes several, each says which part it has."""
    named = sorted(((plain_name(each.called), each.id) for each in players), key=lambda each: str(each[0]).casefold())
    parts = [named[at : at + MENU_OPTIONS] for at in range(0, len(named), MENU_OPTIONS)]
    return [
        Menu(
            labelled(placeholder, f"{str(part[0][0])[:2]}–{str(part[-1][0])[:2]}") if parts[1:] else placeholder,
            {route(key, slot, player_id): label for label, player_id in part},
        )
        for slot, part in enumerate(parts)
    ]
