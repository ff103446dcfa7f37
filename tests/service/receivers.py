"""Servers on loopback that notices are sent to."""

import email
import email.policy
import re
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from aiosmtpd.controller import Controller


class PostOffice:
    def __init__(self):
        self.mail, self.refusing = [], False
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self._server = Controller(self, "127.0.0.1", port, server_hostname="localhost")
        self.environment = {
            "HEXLOG_SMTP_URL": f"smtp://127.0.0.1:{port}",
            "HEXLOG_MAIL_FROM": "hexlog <umpire@example.org>",
        }

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return f"451 Not now, {envelope.rcpt_tos[0]}"
        self.mail.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def to(self, address, subject=""):
        return [m for m in self.mail if m["To"] == address and m["Subject"].startswith(subject)]

    def code_for(self, address):
        letters = self.to(address, "Confirm")
        return letters and re.search(r"--confirm (\w+)", text_of(letters[-1]))[1]


def text_of(message):
    return message.get_body().get_content()


class Hook:
    def __init__(self):
        self.calls, self.status = [], 204
        hook = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                hook.calls.append((self.path, dict(self.headers), body))
                self.send_response(hook.status)
                self.send_header("Location", "/elsewhere")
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
