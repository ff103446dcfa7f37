"""The operator's mail settings, and one mail against real servers."""

import ssl
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from service.errors import CannotHost, Invalid, Undelivered
from service.notices import Mail, Message, mail
from service.players.contacts import checked_address
from service.settings import Settings
from tests.service.receivers import PostOffice, SlowServer

PASSWORD = "pä/ss:w@rd?#[%41"
LOGIN = f"club%40example.org:{quote(PASSWORD, safe='')}"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:aiosmtpd", "ignore:Session.login_data")


def settings(url="smtp://127.0.0.1", sender="u@example.org"):
    return Settings.read({"HEXLOG_SMTP_URL": url, "HEXLOG_MAIL_FROM": sender})


def send(settings, subject="Your move"):
    message = Message("game.news", "2030-01-01T00:00:00Z", {}, lambda: [Mail(subject, [])])
    mail.mail_message(settings, "bela@example.org", "id", message)


def failure_of(settings):
    with pytest.raises(Undelivered) as failure:
        send(settings)
    return failure.value


def office(scheme, authority, password=PASSWORD, **options):
    """It takes mail only after a login."""

    def check(server, session, envelope, mechanism, given):
        right = (given.login, given.password) == (b"club@example.org", password.encode())
        return AuthResult(success=right, handled=False)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    options |= {
        "smtp": {"auth_require_tls": False},
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
        "smtp+starttls": {"tls_context": tls, "require_starttls": True},
    }[scheme]
    return PostOffice(authenticator=check, auth_required=True, **options)


@pytest.fixture
def authority(monkeypatch, tmp_path):
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return trusted


@pytest.mark.parametrize("without", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize("scheme", ["smtp", "smtps", "smtp+starttls"])
def test_each_scheme_logs_in_and_only_the_plain_one_warns(scheme, without, authority, caplog):
    with office(scheme, authority, auth_exclude_mechanism=[without]) as server:
        send(settings(f"{scheme}://{LOGIN}@127.0.0.1:{server.port}"))
    assert len(server.mail) == 1
    assert ("password travels unencrypted" in caplog.text) == (scheme == "smtp")


def test_a_password_needs_no_encoding_where_it_is_not_ambiguous(authority):
    with office("smtps", authority, "ä:b@c") as server:
        send(settings(f" smtps://club@example.org:ä:b@c@127.0.0.1:{server.port}/\n"))
    assert len(server.mail) == 1


@pytest.mark.parametrize(("login", "code"), [("club:wrong@", 535), ("", 530)])
def test_a_login_that_the_operator_can_mend_is_not_refused_for_good(login, code, authority):
    with office("smtps", authority) as server:
        failure = failure_of(settings(f"smtps://{login}127.0.0.1:{server.port}"))
    assert (failure.code, failure.permanent) == (code, False)


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_nothing_goes_to_a_server_with_an_untrusted_certificate(scheme, authority):
    with office(scheme, trustme.CA()) as server:
        failure = failure_of(settings(f"{scheme}://{LOGIN}@127.0.0.1:{server.port}"))
    assert "certificate" in str(failure) and server.mail == []


def test_nor_to_one_that_lacks_starttls(authority):
    with office("smtp", authority) as server:
        failure = failure_of(settings(f"smtp+starttls://{LOGIN}@127.0.0.1:{server.port}"))
    assert "STARTTLS" in str(failure) and server.mail == []


@pytest.mark.parametrize(
    ("scheme", "first", "again"),
    [
        ("smtp", b"", b""),
        ("smtps", b"", b""),
        ("smtp", b"", b"220-Wait\r\n"),
        ("smtp+starttls", b"220 Hello\r\n", b"250-And more\r\n"),
    ],
)
def test_the_limit_is_on_the_whole_exchange(scheme, first, again, monkeypatch):
    monkeypatch.setattr(mail, "SECONDS", 0.3)
    with SlowServer(first, again) as server:
        assert "took too long" in str(failure_of(settings(f"{scheme}://{server.host}")))


@pytest.mark.parametrize("answer", ["421 Closing", "221-And never the last line"])
def test_an_accepted_mail_is_delivered_however_the_server_takes_leave(answer, post_office):
    post_office.answers["QUIT"] = answer
    send(Settings.read(post_office.environment))
    assert len(post_office.mail) == 1


@pytest.mark.parametrize(
    "url",
    [
        "smtp://me:sec/ret@example.org",
        "smtp://me:123/secret@example.org",
        "smtp://me:123#secret@example.org",
        "smtp://me:123?secret@example.org",
        "smtp://me:[secret@example.org",
        "smtp://:secret@example.org",
        "smtp://me:secret@example.org:58y",
        "smtp://me:secret@example.org:58700000",
        "smtp://me:secret@example.org:0",
        "smtp://me:secret@example..org",
        "smtp://me:secret@example.org 587",
        "smtp://me:secret@",
        "example.org:587",
    ],
)
def test_a_url_that_cannot_work_is_refused_at_the_start_and_not_quoted(url):
    with pytest.raises(CannotHost, match="HEXLOG_SMTP_URL") as refused:
        settings(url)
    assert "secret" not in str(refused.value) and refused.value.__context__ is None


@pytest.mark.parametrize(
    ("typed", "name", "address"),
    [
        ("Club, Inc. <u@example.org>", "Club, Inc.", "u@example.org"),
        ('"Club, \\"Inc.\\"" <u@example.org>', 'Club, "Inc."', "u@example.org"),
        ("Klub Łódź: (gry) <u@łódź.example>", "Klub Łódź: (gry)", "u@xn--d-uga0v4h.example"),
        ("u@example.org (Club)", "Club", "u@example.org"),
        (" hexlog@localhost\n", "", "hexlog@localhost"),
    ],
)
def test_the_sender_is_the_one_that_was_typed(typed, name, address, post_office):
    send(settings(post_office.environment["HEXLOG_SMTP_URL"], typed))
    (sender,) = post_office.mail[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, address)
    assert post_office.senders == [address]
    assert post_office.mail[0]["Message-ID"] == f"<id@{sender.domain}>"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Club",
        "u@",
        "Club u@example.org",
        "Club <u@example.org",
        "a@example.org, b@example.org",
        "mailto:a@example.org,b@example.org",
        "a@example.org, B <b@example.org>",
        "Club\nBcc: x <u@example.org>",
    ],
)
def test_what_is_not_one_address_is_refused_of_the_operator_and_of_a_player(typed):
    with pytest.raises(CannotHost, match="HEXLOG_MAIL_FROM"):
        settings(sender=typed)
    with pytest.raises(Invalid):
        checked_address(typed)


@pytest.mark.parametrize("name", ["", "Kovács, Béla ", '"Béla <B>" ', "bela@example.org "])
def test_a_player_may_paste_an_address_with_its_name(name):
    assert checked_address(f"{name}<bela@Example.org>") == "bela@example.org"


@pytest.mark.parametrize(
    "typed",
    [
        "Anna Kovacs <{}>,",
        "<{}>.",
        " {};\r\n",
        "{}.",
        "mailto:{}",
        "MAILTO:{}?subject=Hello%20there",
        "mailto:anna%40example.org",
        "Anna <mailto:{}>",
        "{0}<mailto:{0}>",
        "Anna Kovacs [mailto:{}]",
        "'{0}' <{0}>",
        "({}).",
        '"{}",',
        "\u201c{}.\u201d",
        "{} (Anna)",
        "Anna\u00a0Kovacs\u00a0<{}>\u200b",
        "\u202a{}\u202c",
    ],
)
def test_or_with_whatever_stood_around_it(typed):
    assert checked_address(typed.format("anna@example.org")) == "anna@example.org"


def test_a_name_in_a_subject_stays_text(post_office):
    send(Settings.read(post_office.environment), "Cup\r\n=?utf-8?q?=0AReply-To:_x@example.org?=")
    (sent,) = post_office.mail
    assert "=0AReply-To" in sent["Subject"] and sent["Reply-To"] is None
