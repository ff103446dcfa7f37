"""A title's player's aid, its `aid.md`."""

from functools import cache
from importlib.resources import files
from typing import Any

from markdown_it import MarkdownIt

from engine.table.title.definition import Title
from engine.titles import TITLES


@cache
def aid_html(title: str) -> str:
    """As HTML, with the guide to orders after it. Of a link only the words are kept."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    for rule in "link_open", "link_close":
        markdown.add_render_rule(rule, lambda *_: "")
    rules = TITLES[title]
    return "".join(map(markdown.render, [aid_text(rules, rules.rules), orders_aid()]))


def aid_text(title: Title[Any], rules: int) -> str:
    """For that version of its rules, in Markdown."""
    name = "aid.md" if rules == title.rules else f"earlier_aids/rules-{rules}.md"
    return files(f"engine.titles.{title.id}").joinpath(name).read_text("utf-8")


def orders_aid() -> str:
    return files("engine.table.orders").joinpath("aid.md").read_text("utf-8")
