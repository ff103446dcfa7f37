from tests.service.club import problem


def test_a_code_tells_of_a_private_event_and_who_invites_until_it_is_used(cup):
    cup = cup([], public=False, assistants=["sam"])
    view = cup.club.post("sam", f"{cup.path}/roster", "name,rating\nBéla,5100".encode()).json
    [invited] = view["invitations"]

    def ask(code):
        return cup.club.post(None, f"{cup.path}/invitation", {"invitation": code})

    told = ask(invited["code"]).json
    assert (told["name"], told["director"]) == ("Winter <b>Cup", "judit")
    assert (told["by"], invited["by"], told["to"], told["rating"]) == ("sam", "sam", "Béla", 5100)
    assert problem(ask("0" * 24)) == (403, "not-invited")
    cup.order("bela", "enter", invitation=invited["code"])
    assert problem(ask(invited["code"])) == (403, "not-invited")
