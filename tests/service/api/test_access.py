"""Every route, tried by everyone, on a private game and a private tournament."""

import re

import schemathesis

from engine.record.canon import plain
from engine.record.shares import Terms
from tests.service.club import SEATS, SIGNER, note
from tests.service.furnished import Furnished

#: A stranger, a player with no part in it, the opponent, the judge and director, and the player
#: who asked for the job and the report, raised the dispute, and sent the attachment.
CALLERS = None, "sam", "bela", "judit", "anna"

ANYONE = 200, 200, 200, 200, 200
PLAYERS = 401, 200, 200, 200, 200
CREATES = 401, 201, 201, 201, 201
MEMBERS = 401, 403, 200, 200, 200
MEMBERS_ASK = 401, 403, 202, 202, 202
STAFF = 401, 403, 403, 200, 403
STAFF_ASK = 401, 403, 403, 202, 403
#: Past the door, and refused for what was sent.
PLAYERS_REFUSED = 401, 422, 422, 422, 422

G, T = "/v1/games/<id>", "/v1/tournaments/<id>"
TABLE = {
    "GET /": ANYONE,
    "GET /editor": ANYONE,
    "GET /games/<id>": ANYONE,
    "GET /tournaments/<id>": ANYONE,
    "GET /static/<path:filename>": ANYONE,
    "GET /openapi.json": ANYONE,
    "GET /healthz": ANYONE,
    "GET /metrics": ANYONE,
    "GET /v1/key": ANYONE,
    "GET /v1/titles": ANYONE,
    "GET /v1/titles/<title>/aid": ANYONE,
    "GET /v1/registration": ANYONE,
    "POST /v1/players": (201, 201, 201, 201, 201),
    "GET /v1/players/<name>": PLAYERS,
    "GET /v1/witnesses": ANYONE,
    "GET /v1/witness/<key>/<game>": ANYONE,
    "POST /v1/witness/shares": (403, 403, 403, 403, 403),
    "PUT /v1/me/key": PLAYERS,
    "POST /v1/components": CREATES,
    "GET /v1/titles/<title>/components": ANYONE,
    "POST /v1/components/checks": PLAYERS,
    "POST /v1/components/readings": PLAYERS,
    "POST /v1/components/pictures": PLAYERS_REFUSED,
    "GET /v1/components/<digest>": PLAYERS,
    "GET /v1/jobs/<uuid:id>": (401, 404, 404, 404, 200),
    "GET /v1/me": PLAYERS,
    "POST /v1/me/token": PLAYERS,
    "PUT /v1/me/email": PLAYERS_REFUSED,
    "POST /v1/me/email/confirmation": PLAYERS_REFUSED,
    "DELETE /v1/me/email": PLAYERS,
    "PUT /v1/me/webhook": PLAYERS_REFUSED,
    "DELETE /v1/me/webhook": PLAYERS,
    "GET /v1/games": ANYONE,
    "POST /v1/games": CREATES,
    f"GET {G}": MEMBERS,
    f"GET {G}/actions": MEMBERS,
    f"GET {G}/standing-orders": (401, 403, 200, 403, 200),
    f"GET {G}/events": MEMBERS,
    f"GET {G}/deliveries": MEMBERS,
    f"GET {G}/ask": (401, 403, 422, 422, 422),
    f"GET {G}/seen": MEMBERS,
    f"PUT {G}/seen": MEMBERS,
    f"POST {G}/items": MEMBERS,
    f"GET {G}/record": MEMBERS,
    f"GET {G}/map.svg": MEMBERS,
    f"GET {G}/board.svg": MEMBERS,
    f"GET {G}/story": MEMBERS,
    f"GET {G}/moves": MEMBERS,
    f"GET {G}/scene": MEMBERS,
    f"GET {G}/overlays/<name>": MEMBERS,
    f"GET {G}/dice": MEMBERS,
    f"GET {G}/dispute": MEMBERS,
    f"GET {G}/explain/<int:seq>": MEMBERS,
    f"GET {G}/explain/<int:seq>/case.toml": MEMBERS,
    f"GET {G}/attachments/<hash>": MEMBERS,
    f"GET {G}/audit": (401, 403, 404, 200, 404),
    f"GET {G}/report.pdf": (401, 403, 404, 404, 200),
    f"GET {G}/suggestion": (401, 403, 403, 403, 403),
    f"POST {G}/invitation": (403, 403, 403, 403, 403),
    f"POST {G}/join": (401, 403, 403, 403, 409),
    f"POST {G}/commands": MEMBERS,
    f"POST {G}/orders": MEMBERS,
    f"POST {G}/attachments": (401, 403, 201, 403, 201),
    f"POST {G}/reports": MEMBERS_ASK,
    f"POST {G}/audits": MEMBERS_ASK,
    "GET /v1/tournaments": ANYONE,
    "POST /v1/tournaments": CREATES,
    f"GET {T}": MEMBERS,
    f"GET {T}/record": MEMBERS,
    f"GET {T}/standings.csv": MEMBERS,
    f"GET {T}/results.csv": MEMBERS,
    f"GET {T}/unfinished": STAFF,
    f"GET {T}/book.pdf": STAFF,
    f"GET {T}/archive.zip": STAFF,
    f"POST {T}/invitation": (403, 403, 403, 403, 403),
    f"POST {T}/commands": STAFF,
    f"POST {T}/roster": (401, 403, 403, 422, 403),
    f"POST {T}/books": STAFF_ASK,
    f"POST {T}/archives": STAFF_ASK,
}


def body_for(route, world, caller):
    files = {"title": "visegrad", "files": {"combat.csv": world.combat}}
    return {
        "POST /v1/players": {"name": f"friend of {caller}"},
        "POST /v1/components": files,
        "POST /v1/components/checks": files,
        "POST /v1/components/readings": files,
        "PUT /v1/me/key": {"key": SIGNER.key},
        "POST /v1/witness/shares": plain(Terms(SIGNER.key, "0" * 16, 1, "0" * 64).request(SIGNER)),
        f"POST {G}/orders": {"orders": "resign"},
        "PUT /v1/me/email": {"email": "anna@example.org"},
        "POST /v1/me/email/confirmation": {"code": "0"},
        "PUT /v1/me/webhook": {"url": "not a URL"},
        "POST /v1/games": {"title": "visegrad", "seats": SEATS},
        f"POST {G}/invitation": {"side": "russia", "invitation": "x"},
        f"POST {G}/join": {"side": "russia", "seed": "x"},
        f"POST {G}/commands": {"after": world.club.seq(world.game), "commands": [note()]},
        f"PUT {G}/seen": {"seq": 1},
        f"POST {G}/items": {"text": "Rain"},
        f"POST {G}/attachments": "A file.",
        "POST /v1/tournaments": {"name": "Cup", "title": "visegrad", "public": False},
        f"POST {T}/invitation": {"invitation": "x"},
        f"POST {T}/commands": {"command": {"type": "write-up", "text": "It snowed."}},
    }.get(route)


def test_the_table_has_every_route(club):
    rules = club.app.url_map.iter_rules()
    routes = {f"{m} {rule.rule}" for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == TABLE.keys()


def test_each_caller_gets_what_the_table_and_the_document_say(real_store, tmp_path, monkeypatch):
    world, found = Furnished(real_store, tmp_path, monkeypatch), {}
    club = world.club
    world.combat = club.service.titles["visegrad"].component_format.files["combat.csv"].decode()
    document = schemathesis.openapi.from_wsgi("/openapi.json", club.app)
    private = world.values(G)["id"], world.values(T)["id"], "Too soon.", "Winter"
    for route in TABLE:
        method, rule = route.split()
        template = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)
        found[route] = ()
        for caller in CALLERS:
            path, body = template.format(**world.values(rule)), body_for(route, world, caller)
            path += "?question=path RU-25 1318" * rule.endswith("/ask")
            answer = club.call(method, caller, path, body)
            found[route] += (answer.status_code,)
            if caller in (None, "sam"):
                assert not any(each in answer.text for each in private), (route, caller)
            if rule.startswith("/v1/") and found[route].count(answer.status_code) == 1:
                operation = document[template][method]
                assert str(answer.status_code) in operation.definition.raw["responses"], route
                operation.validate_response(answer)
            if route == "POST /v1/me/token" and caller:
                club.tokens[caller] = answer.json["token"]
    assert {route: got for route, got in found.items() if got != TABLE[route]} == {}
