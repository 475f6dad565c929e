"""Every request here goes to an app in this process; no address is bound."""

import pytest

from bibsight import InputError
from bibsight.web import guards
from bibsight.web.guards import Access, local_path

TOKEN = "a-token-for-this-test"
EXPORT = {"files": ("one.jsonl", b'{"title": "Tides"}')}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1:8000", 200),
        ("[::1]:8000", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("192.0.2.7", 403),
        ("[", 403),
        ("", 403),
    ],
)
def test_only_its_own_names_are_served(bare, host, status):
    assert bare.get("/api/v1/status", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ],
)
def test_another_site_cannot_change_the_library(bare, empty_library, headers):
    assert bare.post("/import", files=EXPORT, headers=headers).status_code == 403
    assert empty_library.status().papers == 0
    assert bare.post("/import", files=EXPORT, headers={"Origin": "http://localhost"}).is_success
    assert empty_library.status().papers == 1


def test_another_site_may_link_but_not_embed(bare):
    def status(mode):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        return bare.get("/", headers=headers).status_code

    assert (status("navigate"), status("no-cors")) == (200, 403)
    assert "default-src 'self'" in bare.get("/").headers["Content-Security-Policy"]


def test_any_other_address_needs_a_token():
    for host, token in (("0.0.0.0", ""), ("192.0.2.7", "short")):
        with pytest.raises(InputError, match="needs a token"):
            Access(host, token)
    assert Access.of("127.0.0.1", "", ()).token == ""
    assert Access.of("127.0.0.1", "", ["lab.example"]).token
    assert Access.of("0.0.0.0", "", ()).token != Access.of("0.0.0.0", "", ()).token


def test_the_token_comes_as_a_header_or_once_in_the_address(connect, empty_library):
    client = connect(empty_library, Access("0.0.0.0", TOKEN, ["Lab.example"]))
    for path in ("/", "/openapi.json", "/static/style.css", "/?token=wrong", "/?token=错"):
        assert client.get(path).status_code == 401
    for host, status in (("192.0.2.7:80", 200), ("lab.example", 200), ("other.example", 403)):
        headers = {"Authorization": f"Bearer {TOKEN}", "Host": host}
        assert client.get("/api/v1/status", headers=headers).status_code == status
    assert client.get(f"/search?token={TOKEN}&q=tides").url == "http://localhost/search?q=tides"
    assert client.get("/").status_code == 200


def test_a_body_over_the_limit_is_refused_whether_or_not_it_states_its_length(bare, monkeypatch):
    monkeypatch.setattr(guards, "MAX_BYTES", 2**20)
    for content in (bytes(2**20 + 1), iter([bytes(2**19)] * 3)):
        response = bare.post("/api/v1/advise", content=content)
        assert response.status_code == 413
        assert "limit of 1 MB" in response.json()["error"]


@pytest.mark.parametrize("path", ["//other.example", "/\\other.example", "https://other.example"])
def test_a_redirect_stays_on_this_server(path):
    assert local_path(path)[0] == "/"
    assert local_path(path)[1] not in "/\\"
