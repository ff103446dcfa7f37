"""A tournament in words for a terminal or a mail, from what the API says of it."""

from collections.abc import Iterable, Iterator

from engine.record.canon import Json
from engine.record.entries import Witness
from engine.table.narration.wording import span
from engine.table.title.presentation import counted, listed, when
from engine.table.verify.trust import host_can

FORMATS = {
    "elimination": "single elimination",
    "round-robin": "round robin",
    "swiss": "Swiss",
    "double-elimination": "double elimination",
}
BRACKETS = {
    "losers": "losers' bracket",
    "grand-final": "grand final",
    "third-place": "for third place",
}
_HOW = {
    "score": " on the score",
    "seeding": " on seeding",
    "side": " by the side that takes a draw",
}


def card_line(card: Json) -> str:
    stage = {
        "open": "taking entries",
        "playing": f"round {card['round']}, due {when(card['deadline'] or '')}",
        "ended": "over",
    }[card["status"]]
    format = FORMATS[card["format"]] + " with mirror matches" * card["mirror"]
    format += f", with a play-off of {card['playoff']}" if card.get("playoff") else ""
    field = counted(card["players"], "player")
    return f"{card['id']}  {card['name']}: {card['title']}, {format}, {field}; {stage}."


def inbox_lines(card: Json, player: str) -> list[str]:
    """What a tournament that waits for this player wants of them."""
    id = card["id"]
    if player not in (card["director"], *card.get("assistants", ())) or not card["round"]:
        return [card_line(card), f"You are invited. Accept with: hexlog tournament enter {id}"]
    overdue = f"Its round is complete or overdue. See: hexlog tournament show {id}"
    return [card_line(card), *(award_lines(id, card.get("to_award", ())) or [overdue])]


def award_lines(tournament: str, games: Iterable[str]) -> list[str]:
    return [
        f"Game {game} is left for its judge to award: hexlog tournament award {tournament} {game}"
        for game in games
    ]


def overview(view: Json) -> Iterator[str]:
    yield card_line(view)
    yield f"Director: {view['director']}. Assistants: {listed(view['assistants'])}."
    yield from host_lines(view)
    yield from invitation_lines(view)
    for round in view["rounds"]:
        yield from ("", *round_lines(view, round))
    yield from ("", *standing_lines(view))
    if spare := [each["player"] for each in view["entrants"] if each["stand_in"]]:
        yield f"Stand-ins: {listed(spare)}."
    for each in view["entrants"]:
        if ahead := [str(n) for n in each.get("skips", ()) if n > len(view["rounds"])]:
            yield f"{each['player']} will skip round {listed(ahead)}."
    yield from award_lines(view["id"], view.get("to_award", ()))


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


def round_lines(view: Json, round: Json) -> Iterator[str]:
    yield f"Round {round['number']}, due {when(round['deadline'])}{', overdue' * round['overdue']}"
    if round.get("scenario", view["scenario"]) != view["scenario"] or view.get("scenarios"):
        yield f"  Scenario: {round['scenario']}"
    if qualifiers := round.get("qualifiers"):
        yield f"  The play-off, by seed: {', '.join(qualifiers)}"
    levels = any(isinstance(each, list) for each in view.get("points", {}).values())
    for match in (each for each in round["matches"] if each["players"]):
        yield f"  {match_line(match)}"
        yield from (f"    {_game_line(g, levels and not match['bracket'])}" for g in match["games"])
    if skipping := round.get("skipping"):
        yield f"  Skipping it: {listed(skipping)}"


def _game_line(game: Json, levels: bool) -> str:
    seats = ", ".join(f"{player} as {side}" for side, player in game["seats"].items())
    if game.get("bidding"):
        seats = f"{' and '.join(game['seats'].values())}, to bid for sides"
    if handicap := game.get("handicap"):
        seats += f"; {game['seats'][handicap['side']]} gives {handicap['points']:g}"
    if not game["ended"]:
        return f"{game['id']}  {seats}"
    how = [game.get("ending") or game["reason"], *["never begun"] * (game.get("begun") is False)]
    verdict = "both lost" if how[0] == "double-forfeit" else "drawn"
    if game["winner"]:
        verdict = f"{game['seats'][game['winner']]} won"
        how += [game["level"] or "no level given"] if levels or game.get("level") else []
    return f"{game['id']}  {seats}: {verdict} ({', '.join(how)})"


def match_line(match: Json) -> str:
    names = [name + " (stand-in)" * (name == match["stand_in"]) for name in match["players"]]
    bracket = f" ({BRACKETS[match['bracket']]})" if match.get("bracket") in BRACKETS else ""
    if (how := match["decided_by"]) == "bye":
        return f"{names[0]} has a bye{bracket}"
    result = {None: "", "draw": ": drawn", "double-forfeit": ": a double forfeit"}.get(how)
    if result is None:
        result = f": {match['winner']} won{_HOW.get(how, '')}"
    return " against ".join(names) + bracket + result


def standing_lines(view: Json) -> Iterator[str]:
    width = max([6, *(len(row["player"]) for row in view["standings"])])
    cut = "buchholz-cut-1" in view.get("tie_break_order", ())
    head = f"Place  {'Player':<{width}}  Seed  Rating  Points  W-D-L     H2H     SB  Buchholz"
    yield head + "  Cut-1" * cut
    for row in view["standings"]:
        rating = "" if row["rating"] is None else row["rating"]
        record = f"{row['won']}-{row['drawn']}-{row['lost']}"
        gone = "  disqualified" if row.get("disqualified") else "  withdrawn" * row["withdrawn"]
        yield (
            f"{row['place']:>5}  {row['player']:<{width}}  {row['seed']:>4}  "
            f"{rating:>6}  {row['points']:>6g}  {record:<8}{row['head_to_head']:>5g}  "
            f"{row['sonneborn_berger']:>5g}  {row['buchholz']:>8g}"
            f"{format(row['buchholz_cut_1'], '>7g') if cut else ''}{gone}"
        )
    yield "Wins by side: " + ", ".join(f"{s} {n}" for s, n in view["wins_by_side"].items()) + "."
    if (figures := view.get("figures")) and view["rounds"]:
        counts = "player", "game", "player start"
        numbers = figures["players"], figures["games"], figures["player_starts"]
        yield f"To report: {', '.join(map(counted, numbers, counts))}."
        yield f"The top six: {', '.join(figures['top_six'])}."


def unfinished_lines(games: Iterable[Json]) -> Iterator[str]:
    for game in games:
        waited = listed(game["seats"][side] for side in game["waiting_for"])
        yield f"{game['id']}  {game['stage']}; waiting for {waited}; judge {game['judge']}"
        for side, player in game["seats"].items():
            score = (
                f"{game['scores'][side]:g} {game['measure']}, " if side in game["scores"] else ""
            )
            yield f"  {player} as {side}: {score}{span(game['time_used'][side])} used"
