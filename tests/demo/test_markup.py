import pytest

from bot.chat.messages.words import literal
from bot.chat.transport.user_text import shown
from bot.demo.markup import to_html

NAMES = (("<@1>", "@Ann"), ("<@&2>", "@Champion"), ("<#3>", "#<b>thread</b>"))


def line(text):
    return to_html(text, NAMES).strip().removeprefix('<div dir="auto" class="">').removesuffix("</div>")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** *b* __c__ ~~d~~ `<e>`", "<strong>a</strong> <em>b</em> <u>c</u> <s>d</s> <code>&lt;e&gt;</code>"),
        (r"24/18\* 13/7\*", "24/18* 13/7*"),
        ("<@1> <@!1>", '<span class="mention">@Ann</span> <span class="mention">@Ann</span>'),
        ("<@&2> <@9>", '<span class="mention">@Champion</span> <span class="mention">@unknown</span>'),
        ("<#3>", '<a class="mention" href="#3">#&lt;b&gt;thread&lt;/b&gt;</a>'),
        ("<t:60:R><t:60>", '<time data-at="60" data-style="R"></time><time data-at="60" data-style="f"></time>'),
        ("`<@1>`", "<code>&lt;@1&gt;</code>"),
        ("[there](https://discord.com/channels/1/3/4)", '<a href="#3/4">there</a>'),
        ("[there](<https://discord.com/channels/1/3>)", '<a href="#3">there</a>'),
        ("at https://discord.com/channels/1/3/4.", 'at <a href="#3/4" class="mention">#&lt;b&gt;thread&lt;/b&gt;</a>.'),
        ("[a](https://example.org)", '<a href="https://example.org" target="_blank" rel="noreferrer">a</a>'),
    ],
)
def test_discords_markdown(text, html):
    assert line(text) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ('<img src=x onerror="alert(1)">', "&lt;img src=x onerror=&quot;alert(1)&quot;&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("<javascript:alert(1)>", "&lt;javascript:alert(1)&gt;"),
        ("&lt;", "&amp;lt;"),
        ("---", "---"),
    ],
)
def test_what_discord_does_not_format_stays_text(text, html):
    assert line(text) == html


def test_a_name_that_the_bot_escaped_shows_as_it_was_typed():
    assert line(shown(literal("*a* [b](https://c.d) <#3>"))) == "*a* [b](https://c.d) &lt;#3&gt;"


def test_each_line_stands_alone():
    html = to_html("### Title\n- item\nafter\n> quoted\n-# small\n\napart\n```\n<a>\n```", NAMES)
    assert html.replace("\n", "").replace(' dir="auto"', "").replace(' class=""', "") == (
        "<h3>Title</h3><ul><li><div>item</div></li></ul><div>after</div><blockquote><div>quoted</div></blockquote>"
        '<div class="subtext">small</div><div class="spaced">apart</div><pre><code>&lt;a&gt;</code></pre>'
    )
