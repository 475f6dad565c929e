"""A small OpenAlex on loopback, which enforces the limits that the real one documents."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from bibsight.formats.syntax.objects import leaves
from bibsight.openalex import client

SITE = "https://openalex.org/"


def work(number, *, journal=1, year=2020, author=1, cites=(), related=(), **fields):
    return {
        "id": f"{SITE}W{number}",
        "doi": f"https://doi.org/10.5555/w{number}",
        "title": f"Study {number} of lanterns",
        "publication_year": year,
        "type": "article",
        "primary_location": {
            "source": {"id": f"{SITE}S{journal}", "display_name": f"Journal {journal}"}
        },
        "authorships": [
            {
                "author": {"id": f"{SITE}A{author}", "display_name": f"Ada Quill{author}"},
                "institutions": [{"lineage": [f"{SITE}I{author}"]}],
            }
        ],
        "referenced_works": [f"{SITE}W{cited}" for cited in cites],
        "related_works": [f"{SITE}W{other}" for other in related],
        "cited_by_count": 0,
        "counts_by_year": [],
    } | fields


class OpenAlex(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.entities = {
            "works": [],
            "sources": [
                {"id": f"{SITE}S1", "display_name": "The Lantern Review", "issn": "1234-567X"},
                {"id": f"{SITE}S2", "display_name": "Lantern Review Letters"},
            ],
            "authors": [
                {"id": f"{SITE}A1", "display_name": "Ada Quill", "orcid": "0000-0001-0000-0001"},
                {"id": f"{SITE}A2", "display_name": "Ada Quill", "works_count": 7},
            ],
            "institutions": [{"id": f"{SITE}I2", "display_name": "Tide U", "ror": "05abcde12"}],
        }
        self.works = self.entities["works"]
        self.failures = {}
        """A request's number, from 1, and the status, headers and body to answer it with."""
        self.requests, self.keys, self.waits = [], [], []

    def answer(self, target):
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        self.requests.append((url.path, query))
        if failure := self.failures.get(len(self.requests)):
            return failure
        entity, _, id = unquote(url.path[1:]).partition("/")
        if len(target) > 4094 or int(query.get("per_page", 25)) > 100 or target.count("%7C") > 99:
            return 400, {}, "over a limit"
        if not id:
            return 200, {}, self.page(self.entities[entity], query)
        field, _, value = id.partition(":") if ":" in id else ("id", "", id)
        found = [e for e in self.entities[entity] if f"/{e.get(field)}".endswith(f"/{value}")]
        return (200, {}, found[0]) if found else (404, {}, "not found")

    def page(self, entities, query):
        words = query.get("search", "").lower().split()
        found = [
            entity
            for entity in entities
            if all(
                word in entity.get("title", entity.get("display_name")).lower() for word in words
            )
            and all(passes(entity, *f.split(":")) for f in query.get("filter", "").split(",") if f)
        ][: int(query.get("sample", 10**9))]
        size, cursor = int(query["per_page"]), query.get("cursor", "*")
        start = size * (int(query.get("page", 1)) - 1) if cursor == "*" else int(cursor)
        results = [
            {
                name: value[:100] if name == "authorships" else value
                for name, value in entity.items()
                if name in query.get("select", name).split(",")
            }
            for entity in found[start : start + size]
        ]
        following = str(start + size) if results and "cursor" in query else None
        return {"meta": {"count": len(found), "next_cursor": following}, "results": results}


def passes(work, name, value):
    year = str(work["publication_year"])
    if name.startswith(("from_", "to_", "publication_year")):
        low, high = {"f": (value[:4], "9"), "t": ("", value[:4]), "p": value.split("-")}[name[0]]
        return low <= year <= high
    path = {"openalex": "id", "cites": "referenced_works"}.get(name, name)
    return any(leaf.removeprefix(SITE) in value.split("|") for leaf in leaves(work, path))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.keys.append(self.headers.get("Authorization"))
        status, headers, body = self.server.answer(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def openalex(monkeypatch):
    """The server, with the client pointed at it, and the client's waits recorded, not waited."""
    server = OpenAlex()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("BIBSIGHT_OPENALEX_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
    monkeypatch.setattr(client, "sleep", server.waits.append)
    monkeypatch.setattr(client, "monotonic", lambda: sum(server.waits))
    yield server
    server.shutdown()
    server.server_close()
