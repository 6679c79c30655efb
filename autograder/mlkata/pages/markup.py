"""Markdown, HTML and images from a notebook, none of which is trusted."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlkata.pages.formulas import formula
from mlkata.pages.text import tidy

MAX_MARKDOWN_CHARACTERS = 20_000
MAX_HTML_CHARACTERS = 50_000
MAX_IMAGE_CHARACTERS = 4_000_000

# How each kind of file begins, in base64. SVG is left out because it is a document.
_IMAGE_STARTS = {"image/png": "iVBORw0KGg", "image/jpeg": "/9j/"}
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")

_TEXT_TAGS = (
    "p br hr div span b i em strong s sub sup code pre blockquote ul ol li dl dt dd "
    "table caption thead tbody tfoot tr th td"
)
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle "
    "msub msubsup msup mtable mtd mtext mtr munder munderover"
)
# No sizes or offsets: they would let a formula cover the rest of the page.
_MATH_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness mathvariant "
    "movablelimits stretchy"
)
_OUTPUT_CLEANER = nh3.Cleaner(
    tags=set(_TEXT_TAGS.split()),
    attributes={"td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
)
_MARKDOWN_CLEANER = nh3.Cleaner(
    tags={*_TEXT_TAGS.split(), *_MATH_TAGS.split(), "a", "img", "h4"},
    attributes={
        **{tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
        "mspace": {"width"},
        "a": {"href"},
        "img": {"src", "alt"},
        "ol": {"start"},
    },
    url_schemes={"http", "https", "data"},
)


def _image(_: Any, tokens: Sequence[Token], index: int, __: Any, env: dict[str, Any]) -> str:
    """Only an image pasted into the cell is shown, and only once however often it is named."""
    token = tokens[index]
    alt = escapeHtml(token.content)
    address = env["images"].pop(str(token.attrs["src"]), None)
    return f'<img src="{address}" alt="{alt}">' if address else f"<em>[image not shown: {alt}]</em>"


def _link(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """The page travels alone, so only a link to the web can lead anywhere."""
    href = str(tokens[index].attrs["href"])
    return f'<a href="{escapeHtml(href)}">' if href.startswith(("http://", "https://")) else "<a>"


def _parser() -> MarkdownIt:
    # Typed HTML stays text, so that an answer such as "a <b and c> d" loses no word.
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # One long address, named many times, would make a huge page.
    parser.disable("reference")
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_blank_lines=False,
        double_inline=True,
        renderer=lambda latex, options: formula(latex, options["display_mode"]),
    )
    parser.use(amsmath_plugin, renderer=lambda latex: formula(latex, True))
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    # A cell's headings must not pass for the page's own.
    parser.add_render_rule("heading_open", lambda *_: "<h4>")
    parser.add_render_rule("heading_close", lambda *_: "</h4>")
    return parser


_PARSER = _parser()


def markdown(source: str, attachments: Mapping[str, str] | None = None) -> Markup:
    """Safe HTML. `attachments` maps the names of pasted images to their data addresses."""
    source = tidy(source, MAX_MARKDOWN_CHARACTERS)
    images = {
        _PARSER.normalizeLink(f"attachment:{tidy(name)}"): address
        for name, address in (attachments or {}).items()
    }
    try:
        return Markup(_MARKDOWN_CLEANER.clean(_PARSER.render(source, {"images": images})))
    except (IndexError, RecursionError):  # the formula plugins trip on some unfinished input
        return Markup("<pre>{}</pre>").format(source)


@lru_cache(maxsize=256)
def lesson_markdown(source: str) -> Markup:
    """Markdown that is the same for the whole class."""
    return markdown(source)


@lru_cache(maxsize=256)
def last_heading(source: str) -> Markup:
    """The words of the last heading in some markdown, if it has one."""
    headings = re.findall("<h4>(.*?)</h4>", lesson_markdown(source), re.DOTALL)
    return Markup(headings[-1] if headings else "")


def output_html(html: str) -> Markup:
    """A cell's HTML output, down to text and tables. Empty if too long, or if nothing is left."""
    if len(html) > MAX_HTML_CHARACTERS:
        return Markup()
    return Markup(_OUTPUT_CLEANER.clean(tidy(html)).strip())


def image_address(media_type: str, encoded: str) -> str:
    """A data address for a PNG or JPEG image. Empty for anything else, or if it is too large."""
    encoded = encoded.replace("\n", "").replace("\r", "")
    if (
        media_type in _IMAGE_STARTS
        and encoded.startswith(_IMAGE_STARTS[media_type])
        and len(encoded) <= MAX_IMAGE_CHARACTERS
        and _BASE64.fullmatch(encoded)
    ):
        return f"data:{media_type};base64,{encoded}"
    return ""
