"""Servers on loopback that notices are sent to."""

import email
import email.policy
import re
import socket
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

from aiosmtpd.controller import Controller


class PostOffice:
    """`answers` has a reply for MAIL, RCPT, DATA or QUIT, in place of the usual one."""

    def __init__(self, **options):
        self.mail, self.senders, self.answers = [], [], {}
        self.most_bytes = 10_000_000
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._server = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **options
        )
        self.environment = {
            "HEXLOG_SMTP_URL": f"smtp://127.0.0.1:{self.port}",
            "HEXLOG_MAIL_FROM": "hexlog <umpire@example.org>",
        }

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.answers.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.answers:
            return self.answers["DATA"]
        if len(envelope.content) > self.most_bytes:
            return "552 Too large"
        self.senders.append(envelope.mail_from)
        self.mail.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):
        return self.answers.get("QUIT", "221 Bye")

    def to(self, address, subject=""):
        return [m for m in self.mail if m["To"] == address and m["Subject"].startswith(subject)]

    def code_for(self, address):
        letters = self.to(address, "Confirm")
        return letters and re.search(r"--confirm (\w+)", text_of(letters[-1]))[1]


def text_of(message):
    return message.get_body(["plain"]).get_content()


def html_of(message):
    return message.get_body(["html"]).get_content()


def pictures_of(message):
    return [part for part in message.walk() if part.get_content_maintype() == "image"]


def files_of(message):
    return {part.get_filename(): part.get_content() for part in message.iter_attachments()}


class Hook:
    def __init__(self):
        self.calls, self.status, self.headers = [], 204, {"Location": "/elsewhere"}
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                hook.calls.append((self.path, dict(self.headers), body))
                self.send_response(hook.status)
                for name, value in hook.headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class SlowServer:
    """Sends its caller `first`, and then `again` twenty times a second, for half a minute."""

    def __init__(self, first=b"", again=b""):
        self._first, self._again, self._stopped = first, again, Event()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        Thread(target=self._serve, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._listener.close()

    def _serve(self):
        with suppress(OSError), self._listener.accept()[0] as caller:
            caller.sendall(self._first)
            for _ in range(600):
                if self._stopped.wait(0.05):
                    break
                caller.sendall(self._again)
