"""The sides, and the countries that the rules name."""

from engine.table.core.types import Side

RUSSIA: Side = "russia"
ALLIES: Side = "allies"
SIDES = (RUSSIA, ALLIES)

POLAND = "Poland"
UNITED_STATES = "United States"
ROMANIA = "Romania"
ITALY = "Italy"

#: Their units are the Russian side's (2.3), and an Allied unit in a capital of theirs wins (4.2).
RUSSIAN_NATIONS = ("Russia", "Belarus", "Ukraine")
#: Their cities start in Russian hands and supply that side (7.5).
RUSSIAN_SPHERE = (*RUSSIAN_NATIONS, "Latvia")
#: At war from the first turn (2.3).
ALLIED_NATIONS = (POLAND, "Czech Republic", "Slovakia", "Hungary", "Lithuania")
#: Entering one widens Allied supply (7.5) and hastens the U.S. (12.0); its capital brings Italy.
WESTERN_COUNTRIES = ("Germany", "Czech Republic", "Slovakia", "Austria", "Hungary")


def enemy(side: Side) -> Side:
    return ALLIES if side == RUSSIA else RUSSIA
