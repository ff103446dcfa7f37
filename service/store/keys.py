"""The name of everything that hexlog keeps in Redis, apart from rq's own keys."""

PLAYERS = "hexlog:players"
TOKENS = "hexlog:tokens"
TOKEN_OF = "hexlog:token-of"
PUBLIC_KEYS = "hexlog:public-keys"
DUE = "hexlog:due"
CHANGES = "hexlog:list:changes"
RENEWALS = "hexlog:renewals"
UPTIME, OUTAGES = "hexlog:uptime", "hexlog:uptime:outages"

#: Games and tournaments have logs and lists alike, each under its own prefix.
GAMES, TOURNAMENTS = "hexlog", "hexlog:tournament"


def log(id: str, space: str = GAMES) -> str:
    return f"{space}:log:{id}"


def cards(space: str) -> str:
    return f"{space}:cards"


def lists(space: str) -> str:
    """What the name of every list begins with."""
    return f"{space}:list:"


def public(space: str) -> str:
    return f"{space}:list:public"


def dice(game: str) -> str:
    return f"hexlog:dice:{game}"


def answers(game: str) -> str:
    return f"hexlog:answers:{game}"


def components(digest: str) -> str:
    return f"hexlog:components:{digest}"


def picture(hash: str) -> str:
    return f"hexlog:picture:{hash}"


def backdrop(components: str) -> str:
    return f"hexlog:backdrop:{components}"


def own(player: str, space: str) -> str:
    return f"{space}:list:games:{player}"


def inbox(player: str, space: str) -> str:
    return f"{space}:list:inbox:{player}"


def invitations(tournament: str) -> str:
    return f"{TOURNAMENTS}:invitations:{tournament}"


def derived(kind: str, game: str, variant: str) -> str:
    return f"hexlog:{kind}:{game}:{variant}"


def admission(code_hash: str) -> str:
    return f"hexlog:admission:{code_hash}"


def contact(player: str) -> str:
    return f"hexlog:contact:{player}"


def count(what: str, who: str) -> str:
    return f"hexlog:count:{what}:{who}"


def deliveries(game: str) -> str:
    return f"hexlog:deliveries:{game}"


def seen(game: str) -> str:
    return f"hexlog:seen:{game}"


def attachments(game: str) -> str:
    return f"hexlog:attachments:{game}"


def witnessed(host_key: str) -> str:
    return f"hexlog:witness:{host_key}"


def shares(host_key: str, game: str) -> str:
    """One key, so that a backup holds a game's shares as they were at one moment."""
    return f"hexlog:shares:{host_key}:{game}"
