"""The name of everything that hexlog keeps in Redis, apart from rq's own keys."""

PLAYERS = "hexlog:players"
TOKENS = "hexlog:tokens"
TOKEN_OF = "hexlog:token-of"
CARDS = "hexlog:cards"
DUE = "hexlog:due"
PUBLIC_GAMES = "hexlog:list:public"


def log(game: str) -> str:
    return f"hexlog:log:{game}"


def dice(game: str) -> str:
    return f"hexlog:dice:{game}"


def answers(game: str) -> str:
    return f"hexlog:answers:{game}"


def components(digest: str) -> str:
    return f"hexlog:components:{digest}"


def games_of(player: str) -> str:
    return f"hexlog:list:games:{player}"


def inbox(player: str) -> str:
    return f"hexlog:list:inbox:{player}"


def derived(kind: str, game: str, variant: str) -> str:
    return f"hexlog:{kind}:{game}:{variant}"


def contact(player: str) -> str:
    return f"hexlog:contact:{player}"


def confirmations(player: str) -> str:
    return f"hexlog:confirmations:{player}"


def deliveries(game: str) -> str:
    return f"hexlog:deliveries:{game}"


def attachments(game: str) -> str:
    return f"hexlog:attachments:{game}"
