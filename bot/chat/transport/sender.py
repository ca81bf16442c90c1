"""Getting a message into a channel, once: by an interaction's token while one is alive, else by the channel."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import discord

from bot.chat.transport.connection.requests import Requests
from bot.chat.transport.failures import DISCORD_ERRORS, OutOfReach, describe, is_our_fault, may_have_worked
from bot.chat.transport.history import History
from bot.chat.transport.outgoing.fallbacks import Fallbacks
from bot.chat.transport.outgoing.payloads import edit_arguments, send_arguments
from bot.chat.transport.outgoing.readers import Destination, Readers
from bot.chat.transport.outgoing.wording import Worded, worded
from bot.chat.transport.post import Pings, Post
from bot.chat.transport.reply import Reply

logger = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60
_TOKENS_A_CHANNEL = 8
"""Earlier ones are kept to edit what they sent. Several pairs may be playing in one group."""


class Sent(NamedTuple):
    id: int
    is_sure: bool
    """False if a copy that could not be seen yet may turn up in the channel."""


@dataclass(frozen=True, slots=True)
class _Token:
    webhook: discord.Webhook
    expires_at: float
    message_id: int
    edit: Callable[..., Awaitable[object]]
    """For that message."""


class Sender:
    """Tokens are preferred because they escape Discord's global rate limit and need no permissions."""

    def __init__(
        self,
        client: discord.Client,
        requests: Requests,
        history: History,
        fallbacks: Fallbacks,
        readers: Readers,
        now: Callable[[], float],
        spend_ping: Callable[[int, int], bool],
    ) -> None:
        """`spend_ping` counts one from a member to another, and says whether it is allowed."""
        self._spend_ping = spend_ping
        self._client = client
        self._requests = requests
        self._history = history
        self._fallbacks = fallbacks
        self._readers = readers
        self._now = now
        self._tokens: dict[int, list[_Token]] = {}

    async def send(
        self, place: Destination, post: Post, reply: Reply | None = None, *, after: int | None = None
    ) -> Sent:
        """Post publicly. A message of the same name that is newer than `after` counts as this one.

        A post without a name is not sent again if it may have been made.
        """
        channel_id, form, is_sure = place.channel_id, await self._worded(place, self._within_ping_limit(post)), True
        if not place.takes_unprompted_posts:
            return Sent(await self._answer(place, form, reply), is_sure)
        try:
            if message_id := await self._send_by_token(channel_id, form, reply):
                return Sent(message_id, is_sure)
        except DISCORD_ERRORS as error:
            level = logging.ERROR if is_our_fault(error) else logging.WARNING
            logger.log(level, "channel %d: a token failed (%s)", channel_id, describe(error))
            self._tokens.pop(channel_id, None)
            is_sure = not may_have_worked(error)
            if not is_sure and not post.name:
                raise
        found = None if is_sure else await self.find(channel_id, post, after=after)
        return Sent(found or await self._announce(channel_id, form, after), is_sure)

    async def find(self, channel_id: int, post: Post, *, after: int | None = None) -> int | None:
        """The post's id, if an earlier attempt can be seen to have worked."""
        with suppress(*DISCORD_ERRORS):
            recent = await self._history.recent(channel_id)
            return next((each.id for each in recent if (not after or each.id > after) and each.is_copy_of(post)), None)
        return None

    async def announce(self, place: Destination, post: Post, *, after: int | None = None) -> int:
        """Post through the channel, as an answer to nobody."""
        return await self._announce(place.channel_id, await self._worded(place, self._within_ping_limit(post)), after)

    async def _announce(self, channel_id: int, whole: Worded, after: int | None) -> int:
        """For a few minutes, Discord ignores a repeated nonce."""
        post, channel = whole.post, self._client.get_partial_messageable(channel_id)
        nonce = post.name and blake2b(f"{post.name} {channel_id} {after}".encode(), digest_size=12).hexdigest()

        async def send(form: Worded) -> discord.Message:
            bucket = "post", channel_id
            return await self._requests.as_bot(bucket, lambda: channel.send(**send_arguments(form, nonce=nonce)))

        try:
            return (await self._fallbacks.send(channel_id, whole, send)).id
        except DISCORD_ERRORS as error:
            if post.name and may_have_worked(error) and (found := await self.find(channel_id, post, after=after)):
                return found
            raise

    async def keep_clicked_editable(self, place: Destination, reply: Reply) -> None:
        """Where there is no other way, the message that was pressed is edited by the token of that press."""
        if not place.takes_unprompted_posts and reply.clicked and await reply.keep_clicked_editable():
            interaction, expires_at = reply.interaction, self._now() + _TOKEN_SECONDS
            token = _Token(interaction.followup, expires_at, reply.clicked.id, interaction.edit_original_response)
            self._keep(place.channel_id, token)

    async def edit(self, place: Destination, message_id: int, post: Post) -> None:
        channel_id = place.channel_id
        if token := next((each for each in self._alive(channel_id) if each.message_id == message_id), None):

            async def edit(form: Worded) -> None:
                await self._requests.by_token(lambda: token.edit(**edit_arguments(form)))

            with suppress(*DISCORD_ERRORS):
                return await self._fallbacks.send(channel_id, await self._worded(place, post), edit)
        if not place.takes_unprompted_posts:
            raise OutOfReach
        return await self.edit_in_channel(place, message_id, post)

    async def edit_in_channel(self, place: Destination, message_id: int, post: Post) -> None:
        channel_id = place.channel_id
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def edit(form: Worded) -> None:
            await self._requests.as_bot(("edit", channel_id), lambda: message.edit(**edit_arguments(form)))

        await self._fallbacks.send(channel_id, await self._worded(place, post), edit)

    async def delete(self, channel_id: int, message_id: int) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self._requests.as_bot(("delete", channel_id), message.delete)

    def forget_expired(self) -> None:
        self._tokens = {channel: alive for channel in self._tokens if (alive := self._alive(channel))}

    async def _worded(self, place: Destination, post: Post) -> Worded:
        return await worded(post, await self._readers.at(place))

    def _within_ping_limit(self, post: Post) -> Post:
        """What it gives is not counted again, by whichever route it goes in the end."""
        if (by := post.pings.by) is None:
            return post
        return replace(post, pings=Pings([each for each in post.pings.users if self._spend_ping(by, each)], by=None))

    async def _answer(self, place: Destination, post: Worded, reply: Reply | None) -> int:
        """By the reply's own token alone, so that no post spends another interaction's follow-ups."""
        if not reply or reply.channel_id != place.channel_id:
            raise OutOfReach
        await self.keep_clicked_editable(place, reply)
        return self._note(place.channel_id, reply.interaction.followup, await reply.deliver(post))

    async def _send_by_token(self, channel_id: int, post: Worded, reply: Reply | None) -> int | None:
        if reply and reply.channel_id == channel_id:
            return self._note(channel_id, reply.interaction.followup, await reply.deliver(post))
        if not (last := next(iter(self._alive(channel_id)), None)):
            return None

        async def send(form: Worded) -> discord.WebhookMessage:
            return await self._requests.by_token(
                lambda: last.webhook.send(**send_arguments(form), wait=True), once=True
            )

        return self._note(
            channel_id, last.webhook, (await self._fallbacks.send(channel_id, post, send)).id, last.expires_at
        )

    def _note(self, channel_id: int, webhook: discord.Webhook, message_id: int, expires_at: float | None = None) -> int:
        """That a token has sent a message, and so can edit it."""
        expires_at = expires_at or self._now() + _TOKEN_SECONDS
        self._keep(channel_id, _Token(webhook, expires_at, message_id, partial(webhook.edit_message, message_id)))
        return message_id

    def _keep(self, channel_id: int, token: _Token) -> None:
        others = [each for each in self._alive(channel_id) if each.message_id != token.message_id]
        self._tokens[channel_id] = [token, *others][:_TOKENS_A_CHANNEL]

    def _alive(self, channel_id: int) -> list[_Token]:
        return [token for token in self._tokens.get(channel_id, ()) if token.expires_at > self._now()]
