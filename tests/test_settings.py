import codecs
import locale
import logging
from pathlib import Path

import pytest

from bot.cli.logs import Redacting
from bot.settings import Settings, SettingsError
from bot.store.backends import database_at
from bot.store.shards import Shards

TEXT = "DISCORD_TOKEN=abc.def\r\n# Zoë's bot\r\nBACKGAMMON_DATABASE=C:\\Users\\Zoë\\new\\club.db\r\n"
READ = Settings(token="abc.def", database="C:\\Users\\Zoë\\new\\club.db")


def load(folder, text="", **environment):
    (folder / ".env").write_text(text, encoding="utf-8")
    return Settings.load(environment, folder)


def test_nothing_set_gives_the_defaults(tmp_path):
    assert Settings.load({}, tmp_path) == Settings(database="backgammon.db", token=None, log_level="INFO")


def test_the_example_file_changes_nothing(tmp_path):
    example = (Path(__file__).parents[1] / ".env.example").read_text(encoding="utf-8")
    assert load(tmp_path, example) == Settings()
    assert load(tmp_path, example.replace("#BACKGAMMON", "BACKGAMMON")) == Settings()


@pytest.mark.parametrize("name", [".env", ".env.txt"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_whatever_notepad_saves_is_read(tmp_path, monkeypatch, name, mark, encoding):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    (tmp_path / name).write_bytes(mark + TEXT.encode(encoding))
    assert Settings.load({}, tmp_path) == READ


@pytest.mark.parametrize(
    ("code_page", "name"),
    [
        *(("cp1252", name) for name in ("Muñoz", "ÉÈÊË", "€", "Šimek")),
        ("cp1250", "Łukasz"),
        ("cp1251", "Дмитрий"),
        ("cp1253", "Γιώργος"),
        ("cp1254", "Şükrü"),
        ("cp874", "สมชาย"),
        ("cp932", "田中"),
        ("cp936", "王伟"),
        ("cp949", "김철수"),
        ("cp950", "陳大文"),
    ],
)
def test_a_path_is_read_in_utf_8_or_the_systems_code_page(tmp_path, monkeypatch, code_page, name):
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    for encoding in ("utf-8", code_page):
        (tmp_path / ".env").write_bytes(f"BACKGAMMON_DATABASE={name}.db".encode(encoding))
        assert Settings.load({}, tmp_path).database == f"{name}.db"


def test_a_comment_in_an_unknown_encoding_does_no_harm(tmp_path):
    (tmp_path / ".env").write_bytes(b"# Zo\xeb\r\nDISCORD_TOKEN=abc\r\n")
    assert Settings.load({}, tmp_path).token == "abc"


def test_env_wins_over_env_txt(tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=old")
    assert load(tmp_path, "DISCORD_TOKEN=new").token == "new"


def test_a_folder_called_env_is_ignored(tmp_path):
    (tmp_path / ".env").mkdir()
    assert Settings.load({}, tmp_path) == Settings()


def test_the_environment_wins_one_setting_at_a_time(tmp_path):
    settings = load(tmp_path, "DISCORD_TOKEN=file\nBACKGAMMON_LOG_LEVEL=debug", DISCORD_TOKEN="environment")
    assert (settings.token, settings.log_level) == ("environment", "DEBUG")


def test_an_empty_variable_does_not_hide_the_file(tmp_path):
    assert load(tmp_path, "DISCORD_TOKEN=file", DISCORD_TOKEN=" ").token == "file"


@pytest.mark.parametrize("written", ["abc", " abc ", '"abc"', "'abc'"])
def test_spaces_and_quotes_around_a_token_are_dropped(tmp_path, written):
    assert load(tmp_path, f"DISCORD_TOKEN={written}").require_token() == "abc"
    assert load(tmp_path, DISCORD_TOKEN=written).require_token() == "abc"


@pytest.mark.parametrize("form", ['"{}"', "'{}'", ' " {} " '])
def test_quotes_are_dropped_from_every_setting(tmp_path, form):
    plain = {
        "DISCORD_TOKEN": "abc",
        "BACKGAMMON_HOME": str(tmp_path),
        "BACKGAMMON_DATABASE": "/x/the club's.db",
        "BACKGAMMON_LOG_LEVEL": "debug",
        "BACKGAMMON_BACKGROUND_ANALYSIS": "off",
        "BACKGAMMON_SHARD_COUNT": "4",
        "BACKGAMMON_SHARD_IDS": "0,2-3",
    }
    settings = Settings.load({name: form.format(value) for name, value in plain.items()})
    assert settings == Settings.load(plain)
    assert (settings.database, settings.database_note) == (Path("/x/the club's.db"), None)
    assert Settings.load(dict.fromkeys(plain, form.format("")), tmp_path) == Settings()


@pytest.mark.parametrize("has_home", [True, False])
@pytest.mark.parametrize("written", ['"/x/club.db"', "'data/club.db'", '"club.db"', '"~/club.db"', '""'])
def test_a_database_that_was_made_with_the_quotes_stays_in_use(tmp_path, monkeypatch, written, has_home):
    (made := tmp_path / written).parent.mkdir(parents=True, exist_ok=True)
    made.touch()
    (tmp_path / "club.db").touch()
    monkeypatch.chdir(tmp_path.parent if has_home else tmp_path)
    settings = Settings.load({"BACKGAMMON_DATABASE": written, "BACKGAMMON_HOME": str(tmp_path) * has_home})
    assert Path(settings.database).absolute() == made
    assert str(made) in settings.database_note


@pytest.mark.parametrize(("name", "made"), [(b"Zo\xeb.db", "Zo\ufffd.db"), ("Zoë.db".encode(), "Zoë.db")])
def test_a_database_that_was_named_from_a_file_not_in_utf_8_stays_in_use(tmp_path, monkeypatch, name, made):
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    (tmp_path / ".env").write_bytes(b"# Zo\xeb\nBACKGAMMON_DATABASE=" + name)
    (tmp_path / made).touch()
    assert Settings.load({"BACKGAMMON_HOME": str(tmp_path)}).database == tmp_path / made


@pytest.mark.parametrize("text", ["", "DISCORD_TOKEN", "DISCORD_TOKEN=", 'DISCORD_TOKEN=""'])
def test_a_missing_token_says_where_to_put_one(tmp_path, text):
    with pytest.raises(SettingsError, match=r"not set.*\.env"):
        load(tmp_path, text).require_token()


@pytest.mark.parametrize("token", ["Bot secret", "“secret”", "secret\u200b", "secret\nmore"])
def test_a_garbled_token_is_refused_without_being_shown(token):
    with pytest.raises(SettingsError, match="paste the token alone") as refusal:
        Settings(token=token).require_token()
    assert "secret" not in str(refusal.value)


def test_printing_the_settings_hides_the_token():
    assert "secret" not in repr(Settings(token="secret"))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("BACKGAMMON_LOG_LEVEL=loud", "DEBUG, INFO, WARNING or ERROR"),
        ('BACKGAMMON_DATABASE="C:\\new\\club.db"', "without quotes"),
        ("BACKGAMMON_DATABASE=~no-such-user/club.db", "full path"),
    ],
)
def test_a_bad_value_is_named_with_its_remedy(tmp_path, line, advice):
    with pytest.raises(SettingsError, match=f"{line.partition('=')[0]}.*{advice}"):
        load(tmp_path, line)


@pytest.mark.parametrize(
    ("count", "ids", "shards"),
    [("3", "", Shards(3, (0, 1, 2))), ("8", "7, 0,2-4,3", Shards(8, (0, 2, 3, 4, 7))), ("", "0", Shards())],
)
def test_shards_are_all_of_them_or_those_listed(tmp_path, count, ids, shards):
    assert load(tmp_path, BACKGAMMON_SHARD_COUNT=count, BACKGAMMON_SHARD_IDS=ids).shards == shards


@pytest.mark.parametrize(
    ("name", "text"),
    [("COUNT", text) for text in ("0", "-1", "two", "²", "9" * 5000)]
    + [("IDS", text) for text in ("4", "0-4", "2-1", "0,,1", "-1", "0 1")],
    ids=lambda text: text[:8],
)
def test_impossible_shards_are_refused(tmp_path, name, text):
    with pytest.raises(SettingsError, match=f"BACKGAMMON_SHARD_{name} must be"):
        load(tmp_path, **{"BACKGAMMON_SHARD_COUNT": "4", f"BACKGAMMON_SHARD_{name}": text})


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://bot:secret@db:5432/club?sslmode=require",
        "postgres://bot:secret%40@[::1]:5432,other/club",
        "postgresql:///club?host=/run/postgresql&password=secret",
    ],
)
def test_a_url_is_no_path_and_its_password_is_never_shown(tmp_path, url):
    settings = load(tmp_path, BACKGAMMON_DATABASE=f'"{url}"', BACKGAMMON_HOME=str(tmp_path))
    assert settings.database == url
    assert settings.starts_path == tmp_path / "backgammon-shard-0.starts"
    logged = Redacting(None).format(logging.makeLogRecord({"msg": url}))
    assert "secret" not in f"{settings} {database_at(url).name} {logged}"


@pytest.mark.parametrize(
    "url",
    [
        *(f"postgresql://bot:secret{odd}more@db/club" for odd in "@/?# "),
        "postgresql://bot:secret/club",
        "postgresql:/bot:secret@db/club",
        "mysql://bot:secret@db/club",
        "host=db password=secret",
    ],
)
def test_a_url_that_could_be_misread_is_refused_without_being_shown(tmp_path, url):
    with pytest.raises(SettingsError, match=r"BACKGAMMON_DATABASE.*must look like") as refusal:
        load(tmp_path, BACKGAMMON_DATABASE=url)
    assert "secret" not in str(refusal.value)
