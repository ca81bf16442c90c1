"""Discord's Markdown as HTML. Whatever else a text holds stays text."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Names = tuple[tuple[str, str], ...]
"""Each mention as it is written, such as `<@123>`, with what it shows."""

_MENTION = re.compile(r"<(@[!&]?|#)([0-9]+)>")
_TIME = re.compile(r"<t:(-?[0-9]{1,12})(?::([tTdDfFR]))?>")
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,:;!?\"')*]")
_JUMP = re.compile(r"https://discord\.com/channels/(?:[0-9]+|@me)/([0-9]+(?:/[0-9]+)?)")
_SUBTEXT = "-# "


@lru_cache(maxsize=512)
def to_html(text: str, names: Names) -> str:
    """Times are left for the page to word, in its reader's zone. A link within Discord becomes `#channel/message`."""
    html: str = _markdown().render(text, {"names": dict(names)})
    return html


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("zero").enable(["blockquote", "fence", "heading", "list"])
    markdown.enable(["autolink", "backticks", "emphasis", "escape", "link", "strikethrough"])
    markdown.block.ruler.at("paragraph", _line)
    markdown.inline.ruler.before("autolink", "tag", _tag)
    markdown.inline.ruler.before("text", "address", _bare_address)
    markdown.inline.add_terminator_char("h")
    markdown.core.ruler.push("discord", lambda state: _adapt(state.tokens, state.env["names"]))
    markdown.validateLink = lambda url: url.startswith(("http://", "https://"))  # type: ignore[method-assign]
    return markdown


def _line(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    """On Discord each line stands alone: none runs on into the list or the quotation above it."""
    text = state.getLines(start, start + 1, state.blkIndent, False).strip()
    kinds = ["subtext"] * text.startswith(_SUBTEXT) + ["spaced"] * (start > 0 and state.isEmpty(start - 1))
    state.push("line_open", "div", 1).attrs = {"dir": "auto", "class": " ".join(kinds)}
    inline = state.push("inline", "", 0)
    inline.content, inline.children = text.removeprefix(_SUBTEXT), []
    state.push("line_close", "div", -1)
    state.line = start + 1
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    """A mention or a time."""
    if mention := _MENTION.match(state.src, state.pos, state.posMax):
        name = escape(state.env["names"].get(mention[0].replace("!", ""), f"{mention[1][0]}unknown"))
        is_link = mention[1] == "#"
        html = (
            f'<a class="mention" href="#{mention[2]}">{name}</a>' if is_link else f'<span class="mention">{name}</span>'
        )
        state.pos = mention.end()
    elif time := _TIME.match(state.src, state.pos, state.posMax):
        html = f'<time data-at="{time[1]}" data-style="{time[2] or "f"}"></time>'
        state.pos = time.end()
    else:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = html
    return True


def _bare_address(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or not (address := _ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    state.push("link_open", "a", 1).attrs = {"href": address[0]}
    state.push("text", "", 0).content = address[0]
    state.push("link_close", "a", -1)
    state.pos = address.end()
    return True


def _adapt(blocks: list[Token], names: Mapping[str, str]) -> None:
    """Two underscores underline, and a link to a message stays in the page."""
    for tokens in (each.children for each in blocks if each.children):
        for index, token in enumerate(tokens):
            if token.markup == "__":
                token.tag = "u"
            elif token.type == "link_open" and (jump := _JUMP.fullmatch(str(token.attrs["href"]))):
                token.attrs = {"href": f"#{jump[1]}"}
                if tokens[index + 1].content == jump[0]:
                    token.attrs["class"] = "mention"
                    tokens[index + 1].content = names.get(f"<#{jump[1].partition('/')[0]}>", "#unknown")
            elif token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noreferrer"}
