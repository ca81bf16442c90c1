"""Chats outside the bot's servers, the user installs that reach them, and locales, all of which simcord lacks.

This is the only module of the demo that knows simcord's insides. To simcord, each chat is a channel with no server.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any, cast

import discord
import simcord
from simcord import interactions
from simcord.actors import _find_component
from simcord.backend import Backend, serializers
from simcord.backend.models import Channel, Message
from simcord.backend.ops.guilds import DEFAULT_EVERYONE_PERMISSIONS
from simcord.enums import SELECT_TYPES, AppCommandType, CallbackType, ChannelType, ComponentType, InteractionType
from simcord.http import router
from simcord.results import to_discord_message

Json = dict[str, Any]
Someone = simcord.MemberActor | simcord.UserHandle
Shown = discord.Message | simcord.ResponseMessage

_SERVER_INSTALL, _USER_INSTALL = 0, 1
_USUAL_LOCALE = discord.Locale.american_english.value
_TOKEN_SECONDS = 15 * 60
_MOST_FOLLOW_UPS = 5
_EPHEMERAL = discord.MessageFlags.ephemeral.flag
_NEW_MESSAGE = (CallbackType.CHANNEL_MESSAGE_WITH_SOURCE, CallbackType.DEFERRED_CHANNEL_MESSAGE_WITH_SOURCE)
_APP_PERMISSIONS = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)


class Context(IntEnum):
    """Discord's numbers for where a command is used."""

    SERVER = 0
    BOT_DM = 1
    PRIVATE = 2


@dataclass(frozen=True)
class _Token:
    """What an interaction in a chat allows the bot to do."""

    owners: Mapping[str, str]
    issued_at: float
    is_forced_private: bool


class Chats:
    """The chats of one simulated Discord. They outlast a restart of the bot."""

    @staticmethod
    def of(env: simcord.Env) -> "Chats":
        """Ask before the bot logs in, which is when it learns whether users can install it."""
        _wrap_router()
        return _chats_of(env.backend) or vars(env.backend).setdefault(__name__, Chats(env))

    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.allows_user_installs = True
        """The switch in the Developer Portal."""
        self.installers: set[int] = set()
        """The users who have added the app to their account."""
        self.now: Callable[[], float] = lambda: env.now().timestamp()
        """The clock by which tokens expire."""
        self._locales: dict[int, str] = {}
        self._chats: dict[int, Chat] = {}
        self._tokens: dict[str, _Token] = {}
        env.backend.subscribers[:0] = self._name_owners_in_servers, self._name_locales

    def set_user_locale(self, user: Someone, locale: str) -> None:
        """The language of their Discord, which comes with each of their interactions, in any server or chat."""
        self._locales[user.id] = discord.Locale(locale).value

    def locale_of(self, user_id: int) -> str:
        return self._locales.get(user_id, _USUAL_LOCALE)

    async def set_server_locale(self, guild: simcord.GuildHandle, locale: str) -> None:
        self.env.backend.edit_guild(guild.id, {"preferred_locale": discord.Locale(locale).value})
        await self.env.settle()

    def with_bot(self, user: Someone) -> "Chat":
        """Always the same chat, and the one that the bot gets when it opens a DM."""
        channel = self.env.backend.get_dm_channel(user.id)
        return self._chats.get(channel.id) or self._add(channel, Context.BOT_DM, [user])

    def between(self, *people: Someone, name: str | None = None) -> "Chat":
        """A DM between two people, or a group DM of more."""
        kind = discord.ChannelType.private if len(people) == 2 else discord.ChannelType.group
        return self._add(self.env.backend.create_channel(None, name, type=kind.value), Context.PRIVATE, people)

    def in_foreign_server(self, *people: Someone) -> "Chat":
        """A channel of a new server that lacks the bot."""
        channel = self.env.backend.create_channel(None, "general", type=ChannelType.TEXT)
        return self._add(channel, Context.SERVER, people)

    @property
    def install_types(self) -> list[int]:
        return [_SERVER_INSTALL, _USER_INSTALL] if self.allows_user_installs else [_SERVER_INSTALL]

    @property
    def slash_commands(self) -> dict[str, Json]:
        """As the bot registered them, by their whole names, such as `admin check`."""
        roots = [
            each
            for each in self.env.backend.commands.get(None, {}).values()
            if each["type"] == AppCommandType.CHAT_INPUT
        ]
        return {" ".join(path): leaf for root in roots for path, leaf in interactions.command_leaves(root)}

    def _add(self, channel: Channel, context: Context, people: Sequence[Someone]) -> "Chat":
        chat = self._chats[channel.id] = Chat(self, channel, context, people)
        return chat

    def _user_install(self, user_id: int) -> dict[str, str]:
        has_installed = self.allows_user_installs and user_id in self.installers
        return {str(_USER_INSTALL): str(user_id)} if has_installed else {}

    def _name_owners_in_servers(self, event: str, payload: Mapping[str, Any]) -> None:
        """simcord names none, so its servers could not be told from those that lack the bot."""
        if event == "INTERACTION_CREATE" and "member" in payload and payload["token"] not in self._tokens:
            owners, user_id = payload["authorizing_integration_owners"], int(payload["member"]["user"]["id"])
            owners.update({str(_SERVER_INSTALL): payload["guild_id"]}, **self._user_install(user_id))

    def _name_locales(self, event: str, payload: Mapping[str, Any]) -> None:
        """simcord says en-US for everyone."""
        if event == "INTERACTION_CREATE":
            record, fields = self.env.backend.interaction_by_token(payload["token"]), cast(Json, payload)
            fields["locale"] = self.locale_of(record.user_id)
            if record.guild_id:
                fields["guild_locale"] = self.env.backend.get_guild(record.guild_id).preferred_locale

    def _admit(self, method: str, path: str, body: Any) -> Any:
        """The body as Discord takes it. Raises what Discord would answer to a request that it refuses."""
        match method, path.strip("/").split("/"):
            case _, ["channels", channel_id, *rest] if chat := self._chats.get(int(channel_id)):
                if chat.context is not Context.BOT_DM:
                    raise simcord.BackendError(403, 50001, "Missing Access")
                if chat.refuses_posts and (method, rest) == ("POST", ["messages"]):
                    raise simcord.BackendError(403, 50007, "Cannot send messages to this user")
            case "PUT", ["applications", _, "commands"]:
                if any(set(each.get("integration_types") or ()) - set(self.install_types) for each in body):
                    raise simcord.BackendError(400, 50035, "Invalid Form Body")
            case "POST", ["interactions", _, key, "callback"] if token := self._tokens.get(key):
                if token.is_forced_private and body["type"] in _NEW_MESSAGE:
                    return body | {"data": _made_private(body.get("data") or {})}
            case _, ["webhooks", _, key, *rest] if token := self._tokens.get(key):
                if self.now() >= token.issued_at + _TOKEN_SECONDS:
                    raise simcord.BackendError(401, 50027, "Invalid Webhook Token")
                if method == "POST":
                    return self._admit_follow_up(key, body)
        return body

    def _admit_follow_up(self, key: str, body: Json) -> Json:
        token, sent = self._tokens[key], self.env.backend.interaction_by_token(key).followup_ids
        if str(_SERVER_INSTALL) not in token.owners and len(sent) >= _MOST_FOLLOW_UPS:
            raise simcord.BackendError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        return _made_private(body) if token.is_forced_private else body


class Chat:
    """What people can do in one chat. Whatever Discord's client would not let them do raises `SetupError`."""

    def __init__(self, chats: Chats, channel: Channel, context: Context, people: Sequence[Someone]) -> None:
        self._chats, self._channel = chats, channel
        self._env, self._backend = chats.env, chats.env.backend
        self.id = channel.id
        self.name = channel.name
        self.context = context
        self.people = tuple(people)
        self.guild_id = self._backend.snowflake() if context is Context.SERVER else None
        self.forced_private: set[int] = set()
        """In a server, the members who lack Use External Apps."""
        self.guild_locale = _USUAL_LOCALE
        """In a server."""
        self.shares_a_server = True
        """In the bot's DM. If not, only a user install brings the commands there."""
        self.refuses_posts = False
        """In the bot's DM, as when its user has closed their DMs."""

    @property
    def channel_requests(self) -> list[simcord.HttpLogEntry]:
        """Those that the bot made by the channel and not by an interaction's token, refused or not."""
        return [each for each in self._env.http_requests if each.path.split("/")[1:3] == ["channels", str(self.id)]]

    def history(self, *, viewer: Someone | None = None) -> list[discord.Message]:
        """The public messages, and those that only `viewer` can see."""
        stored, viewer_id = self._backend.messages[self.id].values(), viewer.id if viewer else None
        return [to_discord_message(self._env, each) for each in stored if each.visible_to(viewer_id)]

    def available_commands(self, who: Someone) -> tuple[str, ...]:
        roots = self._offered(who, AppCommandType.CHAT_INPUT).values()
        return tuple(sorted(" ".join(path) for root in roots for path, _ in interactions.command_leaves(root)))

    def available_menus(self, who: Someone) -> tuple[str, ...]:
        return (*self._offered(who, AppCommandType.USER), *self._offered(who, AppCommandType.MESSAGE))

    async def send(self, who: Someone, content: str) -> None:
        self._require_present(who)
        self._backend.create_message(self.id, who.id, content, broadcast=self.context is Context.BOT_DM)
        await self._env.settle()

    async def slash(self, who: Someone, name: str, /, **options: Any) -> simcord.InteractionResult:
        return await self._interact(who, InteractionType.APPLICATION_COMMAND, self._typed(who, name, options))

    async def autocomplete(self, who: Someone, name: str, option: str, value: str, /, **filled: Any) -> list[Json]:
        data = self._typed(who, name, filled, focus=(option, value))
        result = await self._interact(who, InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE, data)
        return result.autocomplete_choices or []

    async def context_menu(self, who: Someone, name: str, target: Someone | Shown) -> simcord.InteractionResult:
        resolved: Json = {}
        if isinstance(target, Someone):
            command = self._command(who, name, AppCommandType.USER)
            interactions.resolve_handle(who, target, resolved, channel_id=self.id)
        else:
            command = self._command(who, name, AppCommandType.MESSAGE)
            resolved["messages"] = {str(target.id): serializers.message_payload(self._backend, self._seen(who, target))}
        data = _naming(command) | {"target_id": str(target.id), "resolved": self._with_members(resolved)}
        return await self._interact(who, InteractionType.APPLICATION_COMMAND, data)

    async def click(
        self, who: Someone, message: Shown, *, label: str | None = None, custom_id: str | None = None
    ) -> simcord.InteractionResult:
        rows = self._seen(who, message).components
        button = _find_component(rows, types=(ComponentType.BUTTON,), custom_id=custom_id, label=label)
        if not button.get("custom_id"):
            raise simcord.SetupError("That button is a link, which never reaches the bot.")
        return await self.forge_click(who, message, button["custom_id"])

    async def forge_click(self, who: Someone, message: Shown, custom_id: str) -> simcord.InteractionResult:
        """On a button that the message need not have, as from a screen that is out of date."""
        data = {"custom_id": custom_id, "component_type": ComponentType.BUTTON}
        return await self._interact(who, InteractionType.MESSAGE_COMPONENT, data, self._seen(who, message))

    async def select(
        self, who: Someone, message: Shown, values: Sequence[str], *, custom_id: str | None = None
    ) -> simcord.InteractionResult:
        source = self._seen(who, message)
        menu = _find_component(source.components, types=SELECT_TYPES, custom_id=custom_id, label=None)
        if not set(values) <= {each["value"] for each in menu.get("options", ())}:
            raise simcord.SetupError(f"That menu does not offer {values}.")
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": list(values)}
        return await self._interact(who, InteractionType.MESSAGE_COMPONENT, data, source)

    def _require_present(self, who: Someone) -> None:
        if all(each.id != who.id for each in self.people):
            raise simcord.SetupError(f"{who.name} is not in this chat.")

    def _seen(self, who: Someone, message: Shown) -> Message:
        stored = self._backend.get_message(self.id, message.id)
        if not stored.visible_to(who.id):
            raise simcord.SetupError(f"{who.name} cannot see that message.")
        return stored

    def _installs(self, who: Someone) -> dict[str, str]:
        """Those that bring the app here for them, each with its owner."""
        has_bot = self.context is Context.BOT_DM and self.shares_a_server
        return ({str(_SERVER_INSTALL): "0"} if has_bot else {}) | self._chats._user_install(who.id)

    def _offered(self, who: Someone, kind: AppCommandType) -> dict[str, Json]:
        self._require_present(who)
        registered = self._backend.commands.get(None, {}).values()
        return {each["name"]: each for each in registered if each["type"] == kind and self._allows(who, each)}

    def _allows(self, who: Someone, command: Json) -> bool:
        """A command that names no contexts or install types has all those that the application has."""
        contexts = command.get("contexts") or (list(Context) if command["dm_permission"] else [Context.SERVER])
        types = command.get("integration_types") or self._chats.install_types
        needed = command["default_member_permissions"]
        if self.guild_id and needed is not None and not 0 < int(needed) == int(needed) & self._permissions(who.id):
            return False
        return self.context in contexts and any(str(each) in self._installs(who) for each in types)

    def _command(self, who: Someone, name: str, kind: AppCommandType) -> Json:
        if not (command := self._offered(who, kind).get(name)):
            raise simcord.SetupError(f"Discord does not offer {who.name} the command {name!r} in this chat.")
        return command

    def _typed(self, who: Someone, name: str, options: Json, focus: tuple[str, str] | None = None) -> Json:
        """`focus` is the option that is being typed, and its text so far."""
        first, *rest = name.split()
        root = self._command(who, first, AppCommandType.CHAT_INPUT)
        leaf, nesting = interactions.walk_to_subcommand(root, rest)
        given, resolved = interactions.build_options(who, name, leaf, options, partial=bool(focus), channel_id=self.id)
        if focus:
            option, value = focus
            types = {each["name"]: each["type"] for each in leaf.get("options", ()) if each.get("autocomplete")}
            if option not in types:
                raise simcord.SetupError(f"/{name} does not complete the option {option!r}.")
            given.append({"name": option, "type": types[option], "value": value, "focused": True})
        data = _naming(root) | {"options": interactions.nest_options(root, nesting, given)}
        return data | {"resolved": self._with_members(resolved)} if resolved else data

    def _with_members(self, resolved: Json) -> Json:
        named = [each.id for each in self.people if str(each.id) in resolved.get("users", ())]
        return resolved | {"members": {str(each): self._member(each) for each in named}} if self.guild_id else resolved

    def _permissions(self, user_id: int) -> int:
        permissions = discord.Permissions(DEFAULT_EVERYONE_PERMISSIONS)
        permissions.use_external_apps = user_id not in self.forced_private
        return permissions.value

    def _member(self, user_id: int) -> Json:
        joined_at = discord.utils.snowflake_time(self.id).isoformat()
        return {"roles": [], "joined_at": joined_at, "flags": 0, "permissions": str(self._permissions(user_id))}

    async def _interact(
        self, who: Someone, kind: InteractionType, data: Json, source: Message | None = None
    ) -> simcord.InteractionResult:
        self._require_present(who)
        record, payload = interactions.base_payload(
            self._backend, type=kind, channel_id=self.id, guild_id=None, user_id=who.id, data=data
        )
        owners = self._owners(who, source)
        payload |= {
            "context": self.context.value,
            "authorizing_integration_owners": dict(owners),
            "app_permissions": str(_APP_PERMISSIONS.value),
        }
        if source:
            record.source_message_id = source.id
            payload["message"] = serializers.message_payload(self._backend, source)
        if self.guild_id:
            payload["member"] = self._member(who.id) | {"user": payload.pop("user")}
            payload["guild_id"] = payload["channel"]["guild_id"] = str(self.guild_id)
            payload["guild"] = {"id": str(self.guild_id), "locale": self.guild_locale, "features": []}
            payload["guild_locale"] = self.guild_locale
        self._chats._tokens[record.token] = _Token(owners, self._chats.now(), who.id in self.forced_private)
        self._backend.emit("INTERACTION_CREATE", payload)
        await self._env.settle()
        return simcord.InteractionResult(self._env, record)

    def _owners(self, who: Someone, source: Message | None) -> Mapping[str, str]:
        """A button works by the install that its message came by, whoever presses it."""
        if source and source.interaction_metadata and self.context is not Context.BOT_DM:
            origin = self._backend.interactions[int(source.interaction_metadata["id"])]
            return self._chats._tokens[origin.token].owners
        return self._installs(who)


def _naming(command: Json) -> Json:
    return {key: command[key] for key in ("id", "name", "type")}


def _made_private(message: Json) -> Json:
    return message | {"flags": (message.get("flags") or 0) | _EPHEMERAL}


def _chats_of(backend: Backend) -> Chats | None:
    """They are kept on the backend, which is all that the router is given, and so are freed with it."""
    return vars(backend).get(__name__)


@cache
def _wrap_router() -> None:
    """Every simulated Discord shares the router, so one that has no `Chats` is left as it was."""
    plain = router.dispatch

    def dispatch(backend: Backend, method: str, path: str, *, json: Any = None, **more: Any) -> Any:
        if not (chats := _chats_of(backend)):
            return plain(backend, method, path, json=json, **more)
        try:
            json = chats._admit(method, path, json)
        except simcord.BackendError:
            backend.http_requests.append(simcord.HttpLogEntry(method, path, more.get("params") or {}, json, None))
            raise
        answer = plain(backend, method, path, json=json, **more)
        if path == "/oauth2/applications/@me":
            answer["integration_types_config"] = {str(each): {} for each in chats.install_types}
        return answer

    router.dispatch = cast(Any, dispatch)
