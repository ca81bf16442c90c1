"""A guest's card, a member's claim to be one, and the questions that come before a change."""

from bot.chat.messages import routes
from bot.chat.messages.club.choices import Wording, word
from bot.chat.messages.club.profile import claim_button
from bot.chat.messages.words import literal, name, one_line
from bot.chat.transport.post import Button, Post, Style, flowing
from bot.club import questions
from bot.model.players import Guest, Member, Player
from engine.text import say

FORGOTTEN = "That guest is forgotten. Their opponents keep their results, against a former member."
_HOW_TO_CHANGE = "-# `/guest` can also link them to a `member`, merge them with `same_as`, or `rename` them."


def card(guest: Guest, results: int, *, is_organiser: bool) -> Post:
    player = guest.player
    if guest.linked_to:
        claim = [claim_button(guest.linked_to)] * guest.linked_to.is_guest
        undo = [Button(say("Undo the link…"), routes.UNLINK_GUEST(player.id))] * is_organiser
        return Post(
            f"The results of the guest {name(player)} now belong to {name(guest.linked_to)}.", rows=[[*claim, *undo]]
        )
    lines = [
        f"{name(player)} is a guest: a player with no Discord account. Results here: {results:,}.",
        *[_HOW_TO_CHANGE] * is_organiser,
    ]
    forget = [Button(say("Forget…"), routes.FORGET_GUEST(player.id))] * is_organiser
    return Post("\n".join(lines), rows=[flowing([claim_button(player), *forget])])


def label(guest: Guest) -> str:
    own = one_line(guest.player.name)
    return f"{own} → {one_line(guest.linked_to.name)}" if guest.linked_to else own


def claimed(guest: Player, member: Player, results: int) -> Post:
    assert member.user_id
    buttons = [
        Button(say("Approve"), routes.APPROVE_CLAIM(guest.id, member.id), Style.SUCCESS),
        Button(say("Reject"), routes.REJECT_CLAIM(member.user_id)),
    ]
    return Post(
        f"🙋 <@{member.user_id}> asks to be linked to the guest {name(guest)}.\n"
        f"Results that would be theirs: {results:,}.",
        footer="-# An organiser decides, and can undo it later.",
        rows=[buttons],
    )


def approved(guest: Guest, by: Member) -> Post:
    assert guest.linked_to
    return Post(
        f"🙋 The results of the guest {name(guest.player)} now belong to {name(guest.linked_to)}.",
        footer=f"-# Approved by {name(by)}. An organiser can undo it with `/guest`.",
    )


def rejected(by: Member) -> Post:
    return Post(f"🙋 {name(by)} closed a request to be linked to a guest. Nothing has changed.")


@word.register
def _add(question: questions.AddGuest) -> Wording:
    others = [(f"No, I mean {one_line(each.name)}", each.id) for each in question.alike]
    text = f"There is no guest called **{literal(question.name)}**. Add one? A guest is a player who is not on Discord."
    return Wording(text, [("Add the guest", None), *others])


@word.register
def _link(question: questions.LinkGuest) -> Wording:
    text = (
        f"Are the guest {name(question.guest)} and {name(question.holder)} one person? "
        f"The guest's results and titles go to {name(question.holder)}, and ratings are worked out again. "
        f"It can be undone.\nResults that would move: {question.results:,}."
    )
    return Wording(text, [("Link them" if question.holder.user_id else "Merge them", None)])


@word.register
def _unlink(question: questions.UnlinkGuest) -> Wording:
    text = (
        f"Make {name(question.guest)} a guest again? They get their results back from {name(question.holder)}, "
        "and ratings are worked out again."
    )
    return Wording(text, [("Undo the link", None)], "Keep the link")


@word.register
def _forget(question: questions.ForgetGuest) -> Wording:
    text = (
        f"Forget the guest {name(question.guest)}? Their name is erased, and they leave every table and event. "
        "Their opponents keep their results and ratings. This cannot be undone."
    )
    return Wording(text, [("Forget the guest", None)], "Keep them", Style.DANGER)
