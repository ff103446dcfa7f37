"""A body at its limit, and just past it."""

from engine.titles import TITLES
from service.api.parsing import MAX_BODY, MAX_ITEMS

#: As gunicorn says it, after which Werkzeug reads a body in another way.
GUNICORN = {"wsgi.input_terminated": True}


def test_an_attachment_of_exactly_the_limit(club):
    path = f"{club.start(title='freeform')}/attachments"

    def post(size):
        sent = {"data": bytes(size), "headers": club.headers("anna"), "environ_base": GUNICORN}
        return club.app.test_client().post(path, **sent).status_code

    assert [post(8 * MAX_BODY + more) for more in (0, 1, 2)] == [201, 413, 413]


def test_a_component_file_past_the_limit(club):
    roads = TITLES["visegrad"].component_format.files["roads.csv"].decode()
    body = {"title": "visegrad", "files": {"roads.csv": roads + (" " * 999 + "\n") * 600}}
    [fault] = club.post("anna", "/v1/components", body).json["faults"]
    assert fault["file"] == "roads.csv" and "512 KiB" in fault["message"]


def test_a_long_array_is_refused_before_its_items_are_read(club):
    answer = club.post("anna", f"{club.start()}/commands", {"commands": [0] * (MAX_ITEMS + 1)})
    assert answer.status_code == 422 and "10,000 items" in answer.json["detail"]
