"""A client that openapi-python-client makes of the document."""

import json
import sys
from importlib import import_module
from types import SimpleNamespace

import httpx
import pytest
from openapi_python_client import generate
from openapi_python_client.config import Config, ConfigFile, MetaType
from openapi_python_client.parser import GeneratorData

from engine.titles import TITLES
from tests.service.every_title import moves, seats_of


def config(folder):
    """Without the formatter, which would take most of the time."""
    options = ConfigFile(post_hooks=[]), MetaType.NONE, folder / "openapi.json", "utf-8", False
    return Config.from_sources(*options, output_path=folder / "generated")


@pytest.fixture
def generated(club, tmp_path, monkeypatch):
    """Makes a package from the document with that query, and a client of it for each player."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(query):
        (tmp_path / "openapi.json").write_bytes(club.get(None, f"/openapi.json{query}").data)
        assert generate(config=config(tmp_path)) == []
        package, wsgi = import_module("generated"), {"transport": httpx.WSGITransport(club.app)}
        clients = {
            player: package.AuthenticatedClient("http://club", token=token, httpx_args=wsgi)
            for player, token in club.tokens.items()
        }

        def call(player, operation, *path, **named):
            module = import_module(f"generated.api.{operation.partition('_')[0]}.{operation}")
            return module.sync_detailed(*path, client=clients[player], **named)

        return SimpleNamespace(models=import_module("generated.models"), call=call)

    yield make
    for name in [each for each in sys.modules if each.partition(".")[0] == "generated"]:
        del sys.modules[name]


def whole(response):
    """The answer as the client's classes have it, which must have lost nothing."""
    assert response.status_code < 300, response.content
    assert response.parsed.to_dict() == json.loads(response.content)
    return response.parsed


def begin(api, title):
    models, seats = api.models, seats_of(title)
    clock = models.NewClock(answer="3d", reminder=3600)
    new = models.NewGame(title=title, seats=models.NewGameSeats.from_dict(seats), clock=clock)
    id = whole(api.call("anna", "games_create", body=new)).id
    for side, player in seats.items():
        whole(api.call(player, "games_join", id, body=models.Join(side=side, seed=player)))
    return id


def test_every_operation_is_understood_with_no_warning(club, tmp_path):
    document = club.get(None, "/openapi.json").json
    found = GeneratorData.from_dict(document, config=config(tmp_path))
    groups = found.endpoint_collections_by_tag.values()
    assert [*found.errors, *(error for each in groups for error in each.parse_errors)] == []
    operations = sum(len(each.keys() - {"parameters"}) for each in document["paths"].values())
    assert sum(len(each.endpoints) for each in groups) == operations


def test_a_generated_client_plays_some_moves(generated):
    api = generated("?title=freeform")
    models, id = api.models, begin(api, "freeform")
    seq = whole(api.call("anna", "games_game", id)).seq
    commands = [
        models.FreeformMove(type_="move", text="I take Libya."),
        models.FreeformRoll(type_="roll", dice="2d6", purpose="the coup"),
        models.FreeformPass(type_="pass"),
    ]
    sent = models.Submission(after=seq, commands=commands)
    assert whole(api.call("anna", "games_commands", id, body=sent)).accepted == 3

    entries = whole(api.call("bela", "games_events", id, after=seq)).entries
    facts = [each.body.fact for each in entries if isinstance(each.body, models.Happened)]
    [rolled] = (each for each in facts if isinstance(each, models.FreeformFactRolled))
    assert (rolled.purpose, rolled.total) == ("the coup", sum(rolled.values))
    game = api.call("bela", "games_game", id)
    [decision] = whole(game).state.decisions
    assert (decision.side, decision.context.turn) == ("second", 2)
    assert api.call("bela", "games_game", id, if_none_match=game.headers["ETag"]).status_code == 304

    assert api.call("anna", "games_commands", id, body=sent).parsed.code == "stale"
    assert b"I take Libya." in api.call("bela", "files_record", id).parsed.payload.read()


@pytest.mark.long
def test_the_client_of_the_whole_document_plays_every_title(generated, club):
    api = generated("")
    for title in TITLES:
        id = begin(api, title)
        for player, command in moves(club, f"/v1/games/{id}", 150):
            whole(api.call(player, "games_game", id))
            seq = whole(api.call(player, "games_actions", id)).seq
            sent = api.models.Submission.from_dict({"after": seq, "commands": [command]})
            assert sent.to_dict()["commands"] == [command]
            whole(api.call(player, "games_commands", id, body=sent, preview=True))
            assert whole(api.call(player, "games_commands", id, body=sent)).accepted == 1
        whole(api.call("bela", "games_events", id))
