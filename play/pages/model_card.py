"""The model card: two pages of the docs, shown as one page of the site."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from engine.folders import shipped_folder

PAGES = ("model-card.md", "strength.md")


@require_safe
def model_card(request: HttpRequest) -> HttpResponse:
    return render(request, "play/model_card.html", {"pages": {name: _page(name) for name in PAGES}})


@cache
def _page(name: str) -> SafeString:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((shipped_folder("docs") / name).read_text(encoding="utf-8"))
    for token in tokens:
        if token.type == "table_open":
            token.attrSet("class", "data")
        if token.attrs.pop("style", None):  # a right-aligned column; our security policy allows no styles
            token.attrSet("class", "number")
        if token.children:
            token.children = _with_site_links(token.children)
    return SafeString(markdown.renderer.render(tokens, markdown.options, {}))


def _with_site_links(tokens: list[Token]) -> list[Token]:
    """A link between the two pages stays on this one. The site has no other docs, so their links go."""
    keeps = False
    for token in tokens:
        if token.type == "link_open":
            page = str(token.attrs["href"]).partition("#")[0]
            keeps = page in PAGES
            token.attrSet("href", f"#{page}")
        if token.type in ("link_open", "link_close"):
            token.hidden = not keeps
    return tokens
