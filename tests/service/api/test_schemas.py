"""The OpenAPI document's names and types, held against what the service really gives."""

import json
import lzma
from collections import Counter
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest
from fakeredis import FakeRedis

from engine.record.canon import plain
from engine.record.file import read_record
from engine.table.narration.explanation import explain
from engine.titles import TITLES
from service.api.app import create_app
from service.api.struct_schemas import name_of, parts, ref
from service.settings import Settings
from service.store import Store
from service.wiring import Service
from tests.service.club import SIGNER, problem
from tests.service.cup import Cup
from tests.service.every_title import moves, start

SAMPLES = Path(__file__).parents[2] / "samples"


@cache
def document(query=""):
    app = create_app(Service(Store(FakeRedis()), SIGNER, Settings()))
    return app.test_client().get(f"/openapi.json{query}").json


@cache
def validator(name, title):
    """With every object closed, so that a field which the document leaves out is a fault."""
    schemas = document(f"?title={title}")["components"]["schemas"]
    closed = {
        each: schema | {"additionalProperties": False} if "properties" in schema else schema
        for each, schema in schemas.items()
    }
    return jsonschema_rs.Draft202012Validator(ref(name) | {"components": {"schemas": closed}})


def sample(title):
    return lzma.decompress((SAMPLES / f"record-1-{title}.hexlog.jsonl.xz").read_bytes())


def check(name, value, title="freeform"):
    validator(name, title).validate(value)


def test_every_operation_and_schema_has_a_name_of_its_own():
    found = document()
    paths = [*found["paths"].values(), *found["webhooks"].values()]
    ids = [v["operationId"] for each in paths for k, v in each.items() if k != "parameters"]
    titles = [each.get("title", name) for name, each in found["components"]["schemas"].items()]
    assert [name for name, count in Counter(ids + titles).items() if count > 1] == []
    assert {"games_commands", "games_events", "games_games", "game_webhook"} <= set(ids)


def test_no_published_schema_is_renamed():
    """That happens when a new struct has the name of an old one."""
    published = Path(__file__).with_name("published-schemas.txt").read_text().split()
    assert set(published) - document()["components"]["schemas"].keys() == set()


def test_no_field_is_left_as_any_object():
    """Make a struct of it, or name its shape in `named_schemas`."""
    untyped = [
        f"{name}.{field}"
        for name, schema in document()["components"]["schemas"].items()
        for field, value in schema.get("properties", {}).items()
        for part in parts(value)
        if part.keys() <= {"type", "description", "default"}
        if part.get("type", "object") == "object" and field != "choices"
    ]
    assert untyped == []


def test_every_fact_is_described_by_its_docstring_and_comments():
    schemas = document()["components"]["schemas"]
    unions = (schemas[f"{prefix}.Fact"]["anyOf"] for prefix in ("table", *TITLES))
    facts = [name_of(each) for union in unions for each in union]
    assert [name for name in facts if not schemas[name].get("description")] == []
    assert "half points" in schemas["visegrad.fact.Moved"]["properties"]["costs"]["description"]


def test_the_document_of_one_title_has_no_other(club):
    prefixes = {n.partition(".")[0] for n in document("?title=beartrap")["components"]["schemas"]}
    assert prefixes & TITLES.keys() == {"beartrap"}
    assert problem(club.get(None, "/openapi.json?title=chess")) == (404, "unknown-title")


@pytest.mark.parametrize(("span", "good"), [(45, True), ("3d", True), ("3 days", False)])
def test_a_duration_is_what_the_service_takes(club, span, good):
    assert validator("NewClock", "freeform").is_valid({"answer": span}) == good
    assert (club.create(clock={"answer": span}).status_code == 201) == good


@pytest.mark.parametrize("title", TITLES)
def test_every_entry_of_a_whole_stored_game_has_its_type(title):
    entries = plain(read_record(sample(title)).entries)
    for entry in entries:
        check("Entry", entry, title)
    fact = next(each["body"] for each in entries if each["body"]["kind"] == "fact")
    assert not validator("Body", title).is_valid(fact | {"fact": fact["fact"] | {"more": 1}})


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("most", [15, pytest.param(5000, marks=pytest.mark.long)])
def test_the_answers_in_a_game_have_their_types(club, title, most):
    path = start(club, title)
    for player, command in moves(club, path, most):
        check("GameView", club.get(player, path).json, title)
        check("Actions", club.get(player, f"{path}/actions").json, title)
        check("Preview", club.send(player, path, command, query="?preview=true").json, title)
        check("Answer", club.send(player, path, command).json, title)
    for reader in "anna", "bela", "judit":
        check("GameView", club.get(reader, path).json, title)
        check("Events", club.get(reader, f"{path}/events").json, title)
    check("Explanation", club.get("judit", f"{path}/explain/{club.seq(path)}").json, title)


@pytest.mark.parametrize(("title", "order"), [("visegrad", "attack"), ("beartrap", "fire")])
def test_a_forecast_and_the_position_in_a_battle_have_their_types(title, order):
    record = read_record(sample(title))
    commands = (each for each in record.entries if each.kind == "command")
    seq = next(each.seq for each in commands if each.body["command"]["type"] == order)
    explained = plain(explain(TITLES, record, seq))
    assert explained["forecast"]["chances"]
    check("Explanation", explained, title)


def test_a_webhooks_body_has_its_type(real_store, tmp_path, monkeypatch, hook):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    monkeypatch.setenv("HEXLOG_WEBHOOK_HOSTS", hook.host)
    cup = Cup(real_store, tmp_path, ("anna",), title="freeform")
    cup.club.call("PUT", "bela", "/v1/me/webhook", {"url": f"http://{hook.host}/"})
    cup.order("judit", "invite", player="bela")
    cup.work()
    cup.order("bela", "enter")
    cup.start()
    cup.club.create(title="freeform")
    cup.work()
    bodies = [json.loads(body) for *_, body in hook.calls]
    subjects = [body["type"].partition(".")[0].title() for body in bodies]
    assert set(subjects) == {"Game", "Tournament"}
    for subject, body in zip(subjects, bodies, strict=True):
        check(f"{subject}Webhook", body)
