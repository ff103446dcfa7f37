"""A tournament in words for a terminal or a mail, from what the API says of it."""

from collections.abc import Iterable, Iterator

from engine.record.canon import Json
from engine.record.entries import Witness
from engine.table.narration.wording import span
from engine.table.title.presentation import counted, listed, when
from engine.table.verify.trust import host_can

FORMATS = {"elimination": "single elimination", "round-robin": "round robin", "swiss": "Swiss"}
_HOW = {"games": "", "score": " on the score", "seeding": " on seeding"}


def card_line(card: Json) -> str:
    stage = {
        "open": "taking entries",
        "playing": f"round {card['round']}, due {when(card['deadline'] or '')}",
        "ended": "over",
    }[card["status"]]
    format = FORMATS[card["format"]] + " with mirror matches" * card["mirror"]
    field = counted(card["players"], "player")
    return f"{card['id']}  {card['name']}: {card['title']}, {format}, {field}; {stage}."


def overview(view: Json) -> Iterator[str]:
    yield card_line(view)
    yield f"Director: {view['director']}. Assistants: {listed(view['assistants'])}."
    yield from host_lines(view)
    yield from invitation_lines(view)
    for round in view["rounds"]:
        yield from ("", *round_lines(round))
    yield from ("", *standing_lines(view))
    if spare := [each["player"] for each in view["entrants"] if each["stand_in"]]:
        yield f"Stand-ins: {listed(spare)}."


def host_lines(view: Json) -> list[str]:
    """An older service gives neither field."""
    witness = Witness(**view["witness"]) if view.get("witness") else None
    return host_can(view.get("signed", False), witness)


def invitation_lines(view: Json) -> Iterator[str]:
    for each in view["invitations"]:
        ways = [f"as the player {each['player']}"] * bool(each["player"])
        ways += [f"with --invitation {each['code']}"] * bool(each["code"])
        how = f", who can accept {' or '.join(ways)}" * bool(ways)
        yield f"Invited{' to stand in' * each['stand_in']}: {each['name']}{how}"


def round_lines(round: Json) -> Iterator[str]:
    yield f"Round {round['number']}, due {when(round['deadline'])}{', overdue' * round['overdue']}"
    for match in (each for each in round["matches"] if each["players"]):
        yield f"  {match_line(match)}"
        for game in match["games"]:
            seats = ", ".join(f"{player} as {side}" for side, player in game["seats"].items())
            verdict = f"{game['seats'][game['winner']]} won" if game["winner"] else "drawn"
            result = f"{verdict} ({game['reason']})"
            yield f"    {game['id']}  {seats}{f': {result}' * game['ended']}"


def match_line(match: Json) -> str:
    names = [name + " (stand-in)" * (name == match["stand_in"]) for name in match["players"]]
    if (how := match["decided_by"]) == "bye":
        return f"{names[0]} has a bye"
    result = {None: "", "draw": ": drawn"}.get(how)
    if result is None:
        result = f": {match['winner']} won{_HOW[how]}"
    return " against ".join(names) + result


def standing_lines(view: Json) -> Iterator[str]:
    width = max([6, *(len(row["player"]) for row in view["standings"])])
    yield f"Place  {'Player':<{width}}  Seed  Rating  Points  W-D-L     H2H     SB  Buchholz"
    for row in view["standings"]:
        rating = "" if row["rating"] is None else row["rating"]
        record = f"{row['won']}-{row['drawn']}-{row['lost']}"
        yield (
            f"{row['place']:>5}  {row['player']:<{width}}  {row['seed']:>4}  "
            f"{rating:>6}  {row['points']:>6g}  {record:<8}{row['head_to_head']:>5g}  "
            f"{row['sonneborn_berger']:>5g}  {row['buchholz']:>8g}"
            f"{'  withdrawn' * row['withdrawn']}"
        )
    yield "Wins by side: " + ", ".join(f"{s} {n}" for s, n in view["wins_by_side"].items()) + "."


def unfinished_lines(games: Iterable[Json]) -> Iterator[str]:
    for game in games:
        waited = listed(game["seats"][side] for side in game["waiting_for"])
        yield f"{game['id']}  {game['stage']}; waiting for {waited}; judge {game['judge']}"
        for side, player in game["seats"].items():
            score = (
                f"{game['scores'][side]:g} {game['measure']}, " if side in game["scores"] else ""
            )
            yield f"  {player} as {side}: {score}{span(game['time_used'][side])} used"
