"""What a host can do with its own key and store, outside the API."""

from engine.record.canon import plain
from engine.record.chain import chained
from engine.record.entries import Signed
from engine.record.shares import Terms
from service.store import keys
from tests.service.club import SIGNER, game_id


class Cheat:
    def __init__(self, club, path):
        self.club, self.path, self.id = club, path, game_id(path)

    def write(self, act):
        """Store whatever `act` makes the umpire log."""
        writer = self.club.service.writer

        def change(game):
            start, follows, umpire = game.table.seq, game.table.hash, writer.umpire(game)
            act(umpire)
            writer.append(game, follows, game.entries(start), dice=umpire.new_dice)

        writer.update(self.id, change)

    def log(self, player, command, signed=None, via=None):
        """With its outcome, and no questions asked."""
        read = lambda umpire: umpire.game.title.read_command(command)  # noqa: E731
        self.write(lambda umpire: umpire.execute(player, read(umpire), via, signed))

    def log_signed(self, player, body, index=0, command=None, sent=None):
        """One command of a submission, or another in its place."""
        signed = Signed(body["after"], body["batch"], index, body["signatures"][index], sent)
        self.log(player, command or body["commands"][index], signed)

    def append(self, *bodies, audience=None):
        def act(umpire):
            for body in map(plain, bodies):
                table, salted = umpire.game.table, body | {"salt": "0" * 32} if audience else body
                umpire.game.extend([chained(table.seq + 1, table.hash, salted, audience)])

        self.write(act)

    def ask(self, n, hash, witness=None):
        request = Terms(SIGNER.key, self.id, n, hash).request(SIGNER)
        app = (witness or self.club.witness).app
        return app.test_client().post("/v1/witness/shares", json=plain(request))

    def saved(self):
        """Call what it returns to put the log back as it is now."""
        redis = self.club.store.redis
        dumps = {key: redis.dump(key) for key in (keys.log(self.id), keys.dice(self.id))}

        def put_back():
            for key, dump in dumps.items():
                redis.restore(key, 0, dump, replace=True)
            self.club.restart()

        return put_back
