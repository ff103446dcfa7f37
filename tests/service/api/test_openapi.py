"""Schemathesis finds no 5xx, and no answer that the OpenAPI document leaves out.

FUZZ in the environment sets the examples for each route, and makes them new on each run.
"""

import os
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from engine.titles import TITLES
from service.api.app import create_app
from service.settings import Settings
from service.wiring import Service
from tests.service.club import SEATS, SIGNER, game_id
from tests.service.furnished import Furnished

FUZZ = int(os.environ.get("FUZZ", 0))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def examples(count):
    return settings(
        max_examples=count,
        derandomize=not FUZZ,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def put_right(case, world):
    """Real ids and names in place of made-up ones, which would all end at a 404 or a 422."""
    real = world.values(case.path)
    case.path_parameters = {name: real[name] for name in case.path_parameters or {}}
    if not isinstance(body := case.body, dict):
        return
    known = {"title": "visegrad", "seats": {"russia": "anna", "allies": None}, "side": "allies"}
    known |= {"scenario": None, "options": {}, "judge": "judit", "components": None, "sides": None}
    known |= {"witness": None}
    body.update({name: value for name, value in known.items() if name in body})
    if "after" in body:
        body["after"] = world.club.store.logs.head(game_id(world.game))


def exercise(operation, world, mode):
    statuses = set()

    @examples(FUZZ or 15)
    @given(operation.as_strategy(generation_mode=mode), st.data())
    def call(case, data):
        player = data.draw(st.sampled_from(["judit", "anna", "bela", "sam", None]))
        if not data.draw(st.sampled_from([False, False, False, True])):
            put_right(case, world)
        if "wait" in (case.query or {}):
            case.query["wait"] = 0.01
        case.headers = {k: v for k, v in (case.headers or {}).items() if k != "Authorization"}
        response = case.call(headers=world.club.headers(player))
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code)
        if case.path == "/v1/me/token" and response.status_code == 200:
            world.club.tokens[player] = response.json()["token"]

    with suppress(*[Unsatisfiable] * mode.is_negative):  # No upload is malformed.
        call()
    return statuses


@pytest.mark.long
@pytest.mark.parametrize("mode", list(GenerationMode) if FUZZ else [GenerationMode.POSITIVE])
def test_generated_requests_get_documented_answers(real_store, tmp_path, monkeypatch, mode):
    world = Furnished(real_store, tmp_path, monkeypatch)
    schema = schemathesis.openapi.from_wsgi("/openapi.json", world.club.app)
    for methods in schema.raw_schema["paths"].values():
        if "get" in methods:  # Or a route with no other input would be called again and again.
            assert methods["get"]["parameters"].pop()["name"] == "If-None-Match"
    schema.config.generation.update(with_security_parameters=False)
    found = {}
    for operation in (each.ok() for each in schema.get_all_operations()):
        if mode.is_positive or operation.body or len(operation.query):
            found[operation.label] = exercise(operation, world, mode)
    passed = [label for label, statuses in found.items() if statuses - {401, 403, 404}]
    assert len(passed) > 0.9 * len(found), found


@pytest.mark.parametrize("title", TITLES)
def test_a_titles_generated_commands_get_documented_answers(club, title):
    """From the whole document, nearly every submission would have another title's command."""
    document, statuses = club.get(None, "/openapi.json").json, set()
    schemas, route = document["components"]["schemas"], "/v1/games/{id}/commands"
    own = {"type": "array", "items": schemas[f"{title}.Command"], "minItems": 1, "maxItems": 2}
    schemas["Submission"] = {
        "type": "object",
        "properties": {"commands": own},
        "required": ["commands"],
        "additionalProperties": False,
    }
    operation = schemathesis.openapi.from_dict(document)[route]["POST"]
    seats = dict(zip(TITLES[title].sides, SEATS.values(), strict=False))

    def start():
        path = club.create(title=title, seats=seats, clock={"answer": "3d"}).headers["Location"]
        for side, player in seats.items():
            club.post(player, f"{path}/join", {"side": side, "seed": player})
        return path

    path = start()

    @examples(FUZZ * 5 or 15)
    @given(operation.as_strategy(), st.sampled_from(["anna", "bela", "judit"]))
    def call(case, player):
        nonlocal path
        for query in "?preview=true", "":
            answer = club.send(player, path, *case.body["commands"], query=query)
            assert answer.status_code in (200, 403, 422), answer.json
            operation.validate_response(answer)
            statuses.add(answer.status_code)
        if club.get("anna", path).json["status"] == "ended":
            path = start()

    call()
    assert statuses - {403}


def test_every_route_of_the_api_is_in_the_document_with_no_catch_all(fake_store):
    app = create_app(Service(fake_store, SIGNER, Settings()))
    paths = app.test_client().get("/openapi.json").json["paths"]
    operations = [v for each in paths.values() for k, v in each.items() if k != "parameters"]
    rules = [
        r for r in app.url_map.iter_rules() if r.rule.startswith(("/v1/", "/healthz", "/metrics"))
    ]
    assert len(operations) == len(rules)
    assert all(status.isdigit() for each in operations for status in each["responses"])
