"""Where the app is installed, and so which commands a user is offered and on whose authority it answers."""

from dataclasses import dataclass, field

from harness.loopback.payloads import BOT_DM, IN_SERVER, Channel, Json, Message, User

SERVER_INSTALL, USER_INSTALL = 0, 1

Owners = dict[int, int]
"""By kind of install, the server or the user whose install allows an interaction."""


class NotOffered(Exception):
    """No client would let that user send that there."""


@dataclass
class Installs:
    allows_users: bool = True
    """The Developer Portal's switch for user installs."""
    users: set[User] = field(default_factory=set)
    """Those who have added the app to their account."""

    def config_json(self) -> Json:
        kinds = (SERVER_INSTALL, USER_INSTALL) if self.allows_users else (SERVER_INSTALL,)
        return {str(kind): {} for kind in kinds}

    def owners(self, user: User, channel: Channel, clicked: Message | None = None) -> Owners:
        """Where the bot is absent, a button works by the install that its message came from, whoever presses it."""
        if channel.recipients and user not in channel.recipients:
            raise NotOffered(f"{user} is not in {channel}")
        if channel.lacks_bot and clicked and clicked.installer:
            return {USER_INSTALL: clicked.installer.id}
        own = {USER_INSTALL: user.id} if user in self.users else {}
        if channel.lacks_bot:
            return own
        if channel.context == BOT_DM:
            # An installer is taken to share no server with the bot, which is the harder case.
            return own or {SERVER_INSTALL: 0}
        return {SERVER_INSTALL: channel.guild_id, **own}


def check_offered(commands: list[Json], name: str, channel: Channel, owners: Owners) -> None:
    """In a server that has the bot, one that is not registered counts as left over from an earlier start."""
    command = next((each for each in commands if each["name"] == name), None)
    if command:
        contexts = command.get("contexts") or (IN_SERVER, BOT_DM)
        is_offered = channel.context in contexts and bool(owners.keys() & installs_of(command))
    else:
        is_offered = channel.is_in_bots_server
    if not is_offered:
        raise NotOffered(f"/{name} is not offered in {channel} with the installs {owners}")


def installs_of(command: Json) -> set[int]:
    return set(command.get("integration_types") or (SERVER_INSTALL,))
