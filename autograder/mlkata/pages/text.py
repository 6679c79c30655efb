"""Plain text and source code, made fit for a page."""

import re

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mlkata.files import printable

MAX_CHARACTERS = 200_000
# The lexer's time can grow with the square of its input, so longer code is left uncoloured.
MAX_COLOURED_CHARACTERS = 40_000
MAX_COLOURED_LINES = 1_000

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NEWLINE = re.compile(r"\r\n?")
_BACKTICKS = re.compile(r"`([^`\n]+)`")
_LEXER = PythonLexer(stripnl=False)
_FORMATTER = HtmlFormatter(nowrap=True)


def tidy(text: str, limit: int = MAX_CHARACTERS) -> str:
    """Text with one kind of newline and no control characters. It says so if it was cut."""
    text = _NEWLINE.sub("\n", _TERMINAL_COLOUR.sub("", text))
    notice = f"\n(cut after {limit:,} characters)" if len(text) > limit else ""
    return printable(text, limit) + notice


def prose(text: str) -> Markup:
    """A message in which only `backticks` are markup."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(tidy(text)))))


def listing(source: str, python: bool = True) -> Markup:
    """Source code with an element a line, which the stylesheet numbers."""
    source = tidy(source).rstrip("\n")
    short = len(source) <= MAX_COLOURED_CHARACTERS and source.count("\n") < MAX_COLOURED_LINES
    html = highlight(source, _LEXER, _FORMATTER) if python and short else str(escape(source))
    lines = html.removesuffix("\n").split("\n")
    body = "".join(f'<span class="line">{line}\n</span>' for line in lines)
    return Markup(f'<pre class="listing">{body}</pre>')
