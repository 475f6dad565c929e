import pytest

from bibsight import NotFoundError, Paper


def journals(library, *venues):
    library.imports.records(
        Paper(title=f"Paper {number}", **venue) for number, venue in enumerate(venues)
    )
    return {entry.journal: entry.papers for entry in library.journal_names.all()}


def test_name_case_abbreviation_and_issn_lead_to_one_journal(empty_library):
    assert journals(
        empty_library,
        {"journal": "Journal of Ink Studies", "issns": ("1234-5678",)},
        {"journal": "Journal of Ink Studies", "journal_abbreviations": ("JIS",)},
        {"journal": "THE JOURNAL OF INK STUDIES"},
        {"journal": "J. Ink Stud."},
        {"journal": "JIS"},
        {"journal": "墨水学刊", "issns": ("1234-5678",)},
    ) == {"Journal of Ink Studies": 6}


def test_an_abbreviation_of_two_journals_joins_neither(empty_library):
    names = ["Journal of Politics", "Journal of Policing", "J. Pol.", "Ink", "Inkblots"]
    assert journals(empty_library, *({"journal": name} for name in names)) == dict.fromkeys(
        names, 1
    )


def test_an_alias_joins_a_renamed_journal_until_it_is_taken_back(empty_library, run):
    journals(empty_library, {"journal": "Old Ink"}, {"journal": "Old Ink"}, {"journal": "New Ink"})
    assert run("journals", "alias", "old ink", "NEW INK").code == 0
    assert run("journals", "names", "--format", "jsonl").rows == [
        {"journal": "New Ink", "papers": 3, "aliases": ["Old Ink"]}
    ]
    assert run("journals", "unalias", "Old Ink").code == 0
    assert empty_library.status().journals == {"Old Ink": 2, "New Ink": 1}
    with pytest.raises(NotFoundError, match="no journal 'Sand'"):
        empty_library.journal_names.alias("Old Ink", "Sand")


@pytest.mark.parametrize(
    "names",
    [
        ("Ink Education", "Ink & Education"),
        ("Ink Review A", "Ink Review Applied"),
        ("Media Studies", "Mediaeval Studies"),
    ],
)
def test_look_alikes_stay_apart(empty_library, names):
    assert len(journals(empty_library, *({"journal": name} for name in names))) == 2
