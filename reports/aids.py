"""A title's player's aid, its `aid.md`, as HTML."""

from functools import cache
from importlib.resources import files

from markdown_it import MarkdownIt


@cache
def aid_html(title: str) -> str:
    """With the guide to orders after it. Links lead to other docs, so only their words are kept."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    for rule in "link_open", "link_close":
        markdown.add_render_rule(rule, lambda *_: "")
    packages = f"engine.titles.{title}", "engine.table.orders"
    texts = (files(package).joinpath("aid.md").read_text("utf-8") for package in packages)
    return "".join(map(markdown.render, texts))
