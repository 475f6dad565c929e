"""The sample as the files that a user would bring."""

from pathlib import Path

from bibsight.demo import Sample
from bibsight.formats import write_csv, write_papers

NAMES = ("papers.jsonl", "saves.csv", "manuscript.md")


def write(sample: Sample, folder: Path) -> None:
    papers, saves, manuscript = (folder / name for name in NAMES)
    folder.mkdir(parents=True, exist_ok=True)
    with papers.open("wb") as file:
        write_papers(sample.papers, "jsonl", file)
    with saves.open("wb") as file:
        write_csv(["reader", "paper"], sample.saves, file)
    manuscript.write_text(_markdown(sample), encoding="utf-8")


def _markdown(sample: Sample) -> str:
    draft = sample.manuscript
    cited = {reference.id for reference in draft.references}
    references = [
        f"{paper.authors[0].name} ({paper.year}). {paper.title}. {paper.journal}. doi:{paper.doi}"
        for paper in sample.papers
        if paper.id in cited
    ]
    paragraphs = [
        f"# {draft.title}",
        ", ".join(" ".join(reversed(author.name.split(", "))) for author in draft.authors),
        draft.authors[0].affiliations[0],
        "## Abstract",
        draft.abstract,
        f"Keywords: {'; '.join(draft.keywords)}",
        "## Introduction",
        "This manuscript, its authors and the works that it cites are made up.",
        "## References",
        *references,
    ]
    return "\n\n".join(paragraphs) + "\n"
