"""No title has a kind of fact that its cases never bring about."""

from pathlib import Path
from typing import get_args

import pytest

from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.core.types import type_name
from engine.table.game import fact_of
from engine.titles import TITLES

FOLDER = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_every_fact_type_occurs_in_a_case(title):
    paths = sorted((FOLDER / title.id).glob("*.toml"))
    cases = [case for path in paths for case in read_cases(path.read_text("utf-8"))]
    # A fact that a case expects is checked by that case, so only the rest need playing for.
    expected = {fact["type"] for case in cases for fact in case.facts}
    missing = set(map(type_name, get_args(title.facts))) - expected
    while missing and cases:
        entries = adjudicate(title, cases.pop()).game.entries()
        missing -= {fact["type"] for entry in entries if (fact := fact_of(entry))}
    assert missing == set()
