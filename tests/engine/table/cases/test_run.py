"""The case runner must notice each way in which a case can be wrong."""

import pytest

from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.core.types import Malformed
from tests.engine.playing import VISEGRAD

POSITION = """
title = "visegrad"
ask = "russia movement"
position = { turn = 3, phase = "movement", side = "russia", units = { "*".due = 99, RU-4.hex = "2020" } }
"""  # noqa: E501


def run(text):
    return adjudicate(VISEGRAD, read_cases(POSITION + text)[0]).surprises


@pytest.mark.parametrize(
    ("text", "surprise"),
    [
        ('orders = "illegal 9.2: move RU-4 to 2021"', "is legal"),
        ('orders = "move RU-4 to 0703"', "refused under 9.2"),
        ('orders = "illegal 6.0: move RU-4 to 0703"', "refused under 9.2"),
        ("dice = [3]", "never rolled"),
        ('orders = "move RU-4 to 2021"\nfacts = [{type = "moved", path = ["2019"]}]', "Expected"),
        ('orders = "move RU-4 to 2021"\nnever = [{type = "moved"}]', "Did not expect"),
        ("after.units.RU-4.reduced = true", "units.RU-4.reduced is false, not true"),
    ],
)
def test_surprises(text, surprise):
    (found,) = run(text)
    assert surprise in found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dise = [1]", "unknown field `dise`"),
        ('orders = "mvoe RU-4"', "Did you mean move"),
        ('[[case]]\nposition.units.RU-4.hexx = "2020"', "no units.RU-4.hexx"),
        ('[[case]]\nposition.units.RU-4.hex = "9999"', "not valid"),
    ],
)
def test_a_malformed_case(text, message):
    with pytest.raises(Malformed, match=message):
        run(text)
