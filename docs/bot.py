"""Plays every game of one player, at random. It needs httpx, HEXLOG_URL and HEXLOG_TOKEN."""

import os
import random
import secrets
import time

import httpx

token = {"Authorization": f"Bearer {os.environ['HEXLOG_TOKEN']}"}
api = httpx.Client(base_url=f"{os.environ['HEXLOG_URL']}/v1", headers=token, timeout=70)


def get(path, **query):
    return api.get(path, params=query).raise_for_status().json()


def play(game):
    path = f"/games/{game['id']}"
    actions = get(f"{path}/actions")
    for side in actions["to_join"]:
        if game["seats"][side] == me:
            api.post(f"{path}/join", json={"side": side, "seed": secrets.token_hex()})
    if choices := actions["commands"] + actions["units"]:
        command = random.choice(choices)  # Put your own judgement here.
        if command in actions["units"]:
            command = random.choice(get(f"{path}/actions", unit=command)["commands"])
        body = {"after": actions["seq"], "commands": [command]}
        api.post(f"{path}/commands", json=body).raise_for_status()


me, seen = get("/me")["name"], {}
while True:
    try:
        inbox = api.get("/games?waiting=me&wait=60", headers=seen)
        if inbox.status_code != 304:
            for game in inbox.raise_for_status().json()["games"]:
                play(game)
            seen = {"If-None-Match": inbox.headers["ETag"]}
    except httpx.HTTPError as error:
        print(error)
        time.sleep(5)
