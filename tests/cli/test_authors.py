import csv
import json

import pytest
from lxml import etree

from tests.authors.invented import two_wang_weis


@pytest.fixture(autouse=True)
def _papers(empty_library):
    empty_library.imports.records(two_wang_weis())


def test_resolve_and_export_authorships(run, tmp_path):
    assert run("authors", "resolve", "--format", "jsonl").rows[0]["people"] == 6
    rows = run("export", "authorships", "--format", "jsonl").rows
    assert len(rows) == 24
    assert rows[0] == {"paper": "BP1", "position": 1, "name": "Wang, Wei", "person": "BA1"}
    run("export", "authorships", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1] == 'BP1,1,"Wang, Wei",BA1'
    assert run("export", "authorships", "-o", tmp_path / "a.csv", "--format", "jsonl").code == 2


def test_show_lists_the_people_behind_a_name(run):
    shown = run("authors", "show", "Wang Wei").out
    assert "BA1  Wang, Wei  (5 papers, 2015-2019)" in shown
    assert "At: Meadow Univ (3)" in shown
    assert "co-authors Okafor" in shown
    assert run("authors", "show", "Nobody, At All").code == 1


def test_decisions_are_made_listed_and_undone(run):
    assert "undo 1" in run("authors", "merge", "BA1", "BA4").out
    assert run("authors", "split", "BA1", "ice0", "--format", "jsonl").rows[0]["people"] == [
        "BA1",
        "BA7",
    ]
    assert "counts as two people" in run("authors", "why", "Wang", "ice0", "ice1").err
    assert run("authors", "undo").code == 0
    assert [row["action"] for row in run("authors", "decisions", "--format", "jsonl").rows] == [
        "merge"
    ]
    assert run("authors", "merge", "BA1").code == 2


def test_aliases_are_edited(run, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias,institution\nMeadow Univ,Polar Univ\n", "utf-8")
    run("authors", "aliases", "--file", tmp_path / "aliases.csv")
    assert [row["papers"] for row in run("authors", "institutions", "--format", "jsonl").rows] == [
        8
    ]
    added = run(
        "authors",
        "aliases",
        "--remove",
        "Meadow Univ",
        "--add",
        "PU",
        "Polar Univ",
        "--format",
        "jsonl",
    )
    assert [row["alias"] for row in added.rows] == ["PU"]


def test_people_are_exported_as_a_table(run, tmp_path):
    run("export", "people", "-o", tmp_path / "people.csv")
    rows = list(csv.DictReader((tmp_path / "people.csv").read_text("utf-8-sig").splitlines()))
    assert [(r["id"], r["institution"], r["papers"]) for r in rows[::3]] == [
        ("BA1", "Polar Univ", "5"),
        ("BA4", "Meadow Univ", "3"),
    ]


def test_the_network_is_exported_in_each_format(run, tmp_path):
    def exported(ending, *options):
        assert run("export", "network", "-o", tmp_path / f"net{ending}", *options).code == 0
        return (tmp_path / f"net{ending}").read_bytes()

    assert exported(".net", "--min-papers", 4).decode().splitlines() == [
        *("*Vertices 3", '1 "Wang, Wei"', '2 "Okafor, Ngozi"', '3 "Lindqvist, Maja"'),
        *("*Edges", "1 2 5", "1 3 5", "2 3 5"),
    ]
    network = json.loads(exported(".json"))["network"]
    assert network["items"][3] == {"id": 4, "label": "Wang, Wei (BA4)", "weights": {"Documents": 3}}
    edges = etree.fromstring(exported(".gexf")).iter("{*}edge")
    assert [edge.get("weight") for edge in edges] == list("555333")
    assert run("export", "network", "-o", tmp_path / "net.png").code == 1
