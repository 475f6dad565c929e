from bibsight import formats


def test_from_saving_to_exporting(library, run, tmp_path):
    assert run("reading", "save", "sample-300", "sample-301").code == 0
    run("reading", "read", "sample-301")
    output = tmp_path / "next.bib"
    (row,) = run("reading", "recommend", "-k", 3, "--output", output, "--format", "jsonl").rows
    assert row["reader"] == "me"
    assert [paper.title for paper in formats.read(output)] == [p["title"] for p in row["papers"]]
    assert {why["paper"] for p in row["papers"] for why in p["because"]} <= {"BP300", "BP301"}
    first = row["papers"][0]["paper"]
    assert first in run("reading", "recommend").out.split()
    run("reading", "dismiss", first)
    assert first not in run("reading", "recommend").out.split()
    run("reading", "undo")
    marked = run("reading", "list", "--format", "jsonl").rows
    assert [(m["paper"], m["status"]) for m in marked] == [("BP301", "read"), ("BP300", "saved")]
    like = run("reading", "recommend", "--like", output, "--format", "csv").out
    assert "reader,paper,score,year,title,authors,journal,because" in like
    assert run("reading", "recommend", "--like", output, "-k", 1, "-o", output).code == 1
    assert len(formats.read(output)) == 3


def test_many_readers(library, run, tmp_path):
    saves, among = tmp_path / "saves.csv", tmp_path / "among.txt"
    saves.write_text("reader,paper\nA,sample-1\n[b],sample-2\nA,lost\n", encoding="utf-8")
    among.write_text("sample-1\nsample-2\n", encoding="utf-8")
    assert "Line 4 was left out" in run("reading", "import", saves).out
    assert "[b]" in run("reading", "readers").out
    rows = run("reading", "recommend", "--all-readers", "--among", among, "--format", "jsonl").rows
    assert {r["reader"]: [p["paper"] for p in r["papers"]] for r in rows} == {
        "A": ["BP2"],
        "[b]": ["BP1"],
    }


def test_train_and_evaluate(library, run):
    assert run("reading", "train", "--method", "rp3beta", "--set", "beta=0.2").code == 0
    rows = run("reading", "evaluate", "--sample", "--format", "jsonl").rows
    assert [row["method"] for row in rows] == ["rp3beta", "als", "popular"]
    assert rows[0]["split"].endswith("against 99 sampled papers")


def test_mistakes_are_explained(library, run):
    assert run("reading", "recommend", "--all-readers", "--reader", "A").code == 2
    for arguments, hint in [
        (["recommend", "--all-readers"], "no readers"),
        (["recommend", "--like", "mine.bib"], "no file or folder"),
        (["train", "--method", "magic"], "rap-wtif"),
        (["list", "--status", "lost"], "dismissed"),
        (["similar", "nope"], "no paper"),
    ]:
        ran = run("reading", *arguments)
        assert (ran.code, hint in ran.err) == (1, True), ran.err
