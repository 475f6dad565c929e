-- The user's lists of journals. `cells` is JSON of the row's other columns.
CREATE TABLE listed_journals (
    list TEXT NOT NULL,
    line INTEGER NOT NULL,
    journal TEXT NOT NULL,
    cells TEXT NOT NULL,
    PRIMARY KEY (list, line)
) WITHOUT ROWID;

-- The `journal_key` of each name and ISSN of a listed journal.
CREATE TABLE listed_keys (
    key TEXT NOT NULL,
    list TEXT NOT NULL,
    line INTEGER NOT NULL,
    PRIMARY KEY (key, list, line)
) WITHOUT ROWID;
