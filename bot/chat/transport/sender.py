"""Getting a message into a channel: by an interaction's token while one is alive, else by the channel."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.transport.failures import DISCORD_ERRORS, describe, is_our_fault
from bot.chat.transport.fallbacks import with_fallbacks
from bot.chat.transport.payloads import edit_arguments, send_arguments
from bot.chat.transport.post import Post
from bot.chat.transport.reply import Reply

logger = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * 60


@dataclass(frozen=True, slots=True)
class _Token:
    webhook: discord.Webhook
    expires_at: float
    message_id: int
    """The last message sent with it, which it can also edit."""

    async def send(self, post: Post) -> int:
        return (await with_fallbacks(post, lambda each: self.webhook.send(**send_arguments(each), wait=True))).id

    async def edit(self, post: Post) -> None:
        await with_fallbacks(post, lambda each: self.webhook.edit_message(self.message_id, **edit_arguments(each)))


class Sender:
    """Tokens are preferred because they escape Discord's global rate limit and need no permissions."""

    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._client = client
        self._now = now
        self._tokens: dict[int, list[_Token]] = {}

    async def send(self, channel_id: int, post: Post, reply: Reply | None = None) -> int:
        """Post publicly and return the message's id. Raises only if the channel itself refuses."""
        token = next(iter(self._alive(channel_id)), None)
        try:
            if reply and reply.channel_id == channel_id:
                sent = await reply.send(post)
                token = _Token(reply.interaction.followup, self._now() + _TOKEN_SECONDS, sent)
                return self._remember(channel_id, token)
            if token:
                sent = await token.send(post)
                return self._remember(channel_id, _Token(token.webhook, token.expires_at, sent))
        except DISCORD_ERRORS as error:
            level = logging.ERROR if is_our_fault(error) else logging.WARNING
            logger.log(level, "channel %d: a token failed (%s); using the channel", channel_id, describe(error))
            self._tokens.pop(channel_id, None)
        return await self.announce(channel_id, post)

    async def announce(self, channel_id: int, post: Post, nonce: str | None = None) -> int:
        """Post through the channel, as an answer to nobody. For a few minutes, Discord ignores a repeated nonce."""
        channel = self._client.get_partial_messageable(channel_id)
        return (await with_fallbacks(post, lambda each: channel.send(**send_arguments(each, nonce=nonce)))).id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> bool:
        """Edit a public message if that is still possible, and say whether it was."""
        for token in self._alive(channel_id):
            if token.message_id == message_id:
                with suppress(*DISCORD_ERRORS):
                    await token.edit(post)
                    return True
        try:
            await self.edit_in_channel(channel_id, message_id, post)
        except DISCORD_ERRORS as error:
            logger.info("channel %d: message %d was not edited (%s)", channel_id, message_id, describe(error))
            return False
        return True

    async def edit_in_channel(self, channel_id: int, message_id: int, post: Post) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await with_fallbacks(post, lambda each: message.edit(**edit_arguments(each)))

    def forget_expired(self) -> None:
        self._tokens = {channel: alive for channel in self._tokens if (alive := self._alive(channel))}

    def _alive(self, channel_id: int) -> list[_Token]:
        return [token for token in self._tokens.get(channel_id, ()) if token.expires_at > self._now()]

    def _remember(self, channel_id: int, token: _Token) -> int:
        # The one before is kept too: the previous board loses its buttons after the next is posted.
        self._tokens[channel_id] = [token, *self._alive(channel_id)[:1]]
        return token.message_id
