"""Every case under cases/. Their expected results are model-labelled from the rulebooks."""

from pathlib import Path

import pytest

from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.titles import TITLES

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [
    pytest.param(case, id=f"{path.parent.name}/{path.stem}: {case.name}")
    for path in sorted(FOLDER.glob("*/*.toml"))
    for case in read_cases(path.read_text("utf-8"))
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert case.facts or case.never or case.after or "illegal" in case.orders, "it expects nothing"
    assert adjudicate(TITLES[case.title], case).surprises == []
