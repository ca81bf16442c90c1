"""A guest's card, a member's claim to be one, and the questions that come before a change."""

from bot.chat.messages import routes
from bot.chat.messages.club.choices import Wording, word
from bot.chat.messages.club.profile import claim_button
from bot.chat.messages.words import bold, literal, name, one_line, small
from bot.chat.transport.post import Button, Post, Style, flowing
from bot.club import questions
from bot.model.players import Guest, Member, Player
from engine.text import Number, Text, laid_out, lines, say, say_as

FORGOTTEN = say("That guest is forgotten. Their opponents keep their results, against a former member.")
# Translators: "them" is one guest. The words in backticks are the command's options, and stay in English.
_HOW_TO_CHANGE = say("`/guest` can also link them to a `member`, merge them with `same_as`, or `rename` them.")


def card(guest: Guest, results: int, *, is_organiser: bool) -> Post:
    player = guest.player
    if guest.linked_to:
        claim = [claim_button(guest.linked_to)] * guest.linked_to.is_guest
        # Translators: a link is what gave a guest's results to another player, and no web address.
        undo = [Button(say("Undo the link…"), routes.UNLINK_GUEST(player.id))] * is_organiser
        return Post(_now_linked(player, guest.linked_to), rows=[[*claim, *undo]])
    text = say(
        "{name} is a guest: a player with no Discord account. Results here: {results}.",
        name=name(player),
        results=Number(results),
    )
    # Translators: it erases a guest.
    forget = [Button(say("Forget…"), routes.FORGET_GUEST(player.id))] * is_organiser
    return Post(
        lines(text, small(_HOW_TO_CHANGE) if is_organiser else None), rows=[flowing([claim_button(player), *forget])]
    )


def _now_linked(guest: Player, holder: Player) -> Text:
    return say("The results of the guest {guest} now belong to {player}.", guest=name(guest), player=name(holder))


def label(guest: Guest) -> str:
    own = one_line(guest.player.name)
    return f"{own} → {one_line(guest.linked_to.name)}" if guest.linked_to else own


def claimed(guest: Player, member: Player, results: int) -> Post:
    assert member.user_id
    buttons = [
        Button(say("Approve"), routes.APPROVE_CLAIM(guest.id, member.id), Style.SUCCESS),
        Button(say("Reject"), routes.REJECT_CLAIM(member.user_id)),
    ]
    asks = say("{member} asks to be linked to the guest {guest}.", member=f"<@{member.user_id}>", guest=name(guest))
    # Translators: "theirs" is that one member's. The results are a number.
    at_stake = say("Results that would be theirs: {results}.", results=Number(results))
    return Post(
        lines(laid_out("🙋 {}", asks), at_stake),
        footer=small(say("An organiser decides, and can undo it later.")),
        rows=[buttons],
    )


def approved(guest: Guest, by: Member) -> Post:
    assert guest.linked_to
    return Post(
        laid_out("🙋 {}", _now_linked(guest.player, guest.linked_to)),
        footer=small(say("Approved by {name}. An organiser can undo it with `/guest`.", name=name(by))),
    )


def rejected(by: Member) -> Post:
    text = say("{name} closed a request to be linked to a guest. Nothing has changed.", name=name(by))
    return Post(laid_out("🙋 {}", text))


@word.register
def _add(question: questions.AddGuest) -> Wording:
    others = [(say("No, I mean {name}", name=one_line(each.name)), each.id) for each in question.alike]
    text = say(
        "There is no guest called {name}. Add one? A guest is a player who is not on Discord.",
        name=bold(literal(question.name)),
    )
    return Wording(text, [(say("Add the guest"), None), *others])


@word.register
def _link(question: questions.LinkGuest) -> Wording:
    text = say(
        "Are the guest {guest} and {player} one person? "
        "The guest's results and titles go to {player}, and ratings are worked out again. It can be undone.",
        guest=name(question.guest),
        player=name(question.holder),
    )
    at_stake = say("Results that would move: {results}.", results=Number(question.results))
    # Translators: a button that makes one player of a guest and a member.
    link = say("Link them")
    # Translators: a button that makes one player of two guests.
    merge = say("Merge them")
    return Wording(lines(text, at_stake), [(link if question.holder.user_id else merge, None)])


@word.register
def _unlink(question: questions.UnlinkGuest) -> Wording:
    text = say(
        "Make {guest} a guest again? They get their results back from {player}, and ratings are worked out again.",
        guest=name(question.guest),
        player=name(question.holder),
    )
    return Wording(text, [(say("Undo the link"), None)], say("Keep the link"))


@word.register
def _forget(question: questions.ForgetGuest) -> Wording:
    # Translators: "they" is that one guest. A table is a ranking.
    text = say(
        "Forget the guest {name}? Their name is erased, and they leave every table and event. "
        "Their opponents keep their results and ratings. This cannot be undone.",
        name=name(question.guest),
    )
    return Wording(text, [(say("Forget the guest"), None)], say_as("a guest", "Keep them"), Style.DANGER)
