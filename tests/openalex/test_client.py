from contextlib import closing

import pytest

from bibsight.errors import InputError
from bibsight.openalex.client import Client, StoppedError
from tests.openalex import server
from tests.openalex.server import work

openalex = server.openalex


@pytest.fixture
def client(openalex):
    openalex.works.append(work(1))
    with closing(Client()) as client:
        yield client


def test_lookups_are_free_lists_cost_one_and_searches_ten(client):
    assert client.lookup("works", "W1")["title"] == "Study 1 of lanterns"
    client.page("works", {"per_page": "1"})
    client.page("works", {"per_page": "1", "search": "lanterns"})
    assert client.credits == 11


def test_stays_under_ten_requests_a_second(client, openalex):
    for _ in range(11):
        client.lookup("works", "W1")
    assert sum(openalex.waits) > 1


def test_a_merged_id_is_followed_and_a_deleted_one_is_none(client, openalex):
    openalex.failures[1] = 301, {"Location": "/works/W1"}, ""
    assert client.lookup("works", "W2")["id"].endswith("W1")
    assert client.lookup("works", "W3") is None


def test_a_doi_stays_inside_the_path(client, openalex):
    openalex.works.append(work(2, doi="https://doi.org/10.5555/a?b#c"))
    assert client.lookup("works", "doi:10.5555/a?b#c")["id"].endswith("W2")


def test_waits_when_told_that_it_is_too_fast(client, openalex):
    openalex.failures[1] = 429, {"Retry-After": "3"}, "slow down"
    assert client.lookup("works", "W1")
    assert openalex.waits == [0, 3]


def test_backs_off_on_server_errors_and_then_stops(client, openalex):
    openalex.failures = dict.fromkeys(range(1, 7), (503, {}, ""))
    with pytest.raises(StoppedError, match="status 503"):
        client.lookup("works", "W1")
    assert openalex.waits == [0, 1, 2, 4, 8, 16]


@pytest.mark.parametrize(
    ("failure", "error", "message"),
    [
        ((429, {"Retry-After": "7200"}, "budget"), StoppedError, "credits are spent"),
        ((429, {"Retry-After": "1"}, "Plan upgrade required"), InputError, "paid plan"),
        ((401, {}, ""), StoppedError, "valid key"),
        ((400, {}, "no such filter"), InputError, "no such filter"),
    ],
)
def test_never_retries_what_cannot_succeed(client, openalex, failure, error, message):
    openalex.failures[1] = failure
    with pytest.raises(error, match=message):
        client.lookup("works", "W1")
    assert len(openalex.requests) == 1


def test_a_long_request_is_refused_before_it_is_sent(client, openalex):
    with pytest.raises(InputError, match="4,094 bytes"):
        client.page("works", {"search": "灯" * 500})
    assert not openalex.requests


def test_the_key_is_sent_as_a_header_and_never_shown(openalex, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "made-up-key")
    openalex.failures[1] = 403, {}, "made-up-key is unknown"
    with closing(Client()) as client, pytest.raises(InputError, match="is unknown") as raised:
        client.lookup("works", "W1")
    assert openalex.keys == ["Bearer made-up-key"]
    assert "made-up-key" not in f"{raised.value} {openalex.requests}"
