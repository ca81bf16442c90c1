import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.shard import Shard, ShardInfo

from bot.app import create_bot
from bot.chat.transport.connection.gateway import CannotConnect
from bot.settings import Settings


@pytest.mark.parametrize("owner", [ShardInfo, Shard, DiscordWebSocket, KeepAliveHandler])
async def test_the_bot_does_not_start_on_a_discord_py_whose_private_attributes_have_moved(owner, monkeypatch, tmp_path):
    def renamed(self):
        self._elsewhere = None

    monkeypatch.setattr(owner, "__init__", renamed)
    with pytest.raises(CannotConnect, match=f"has no {owner.__name__}.*Reinstall"):
        await create_bot(Settings(database=tmp_path / "club.db")).setup_hook()
    assert not list(tmp_path.iterdir())
