CREATE TABLE revisions (topic TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What came in.

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    source TEXT NOT NULL
);

-- `digest` names a record by its content. The user's decisions refer to it, so they outlive a
-- merge, a split, and an import that is undone and done again.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL UNIQUE,
    paper INTEGER NOT NULL,
    format TEXT NOT NULL
);
CREATE INDEX records_by_paper ON records (paper);

CREATE TABLE record_contents (record INTEGER PRIMARY KEY, json BLOB NOT NULL);

CREATE TABLE imported (
    record INTEGER NOT NULL,
    import INTEGER NOT NULL,
    PRIMARY KEY (record, import)
) WITHOUT ROWID;

-- What the user decided. `first` and `second` are digests.

CREATE TABLE record_pairs (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    same INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) WITHOUT ROWID;

CREATE TABLE journal_aliases (alias TEXT PRIMARY KEY, journal TEXT NOT NULL) WITHOUT ROWID;

-- What is derived.

-- One way in which papers name their journal: JSON of its name, abbreviations and ISSNs.
CREATE TABLE venues (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE);

-- `fields` has a bit for each field in `coverage.FIELDS` that the paper has.
CREATE TABLE papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    year INTEGER,
    kind TEXT NOT NULL,
    venue INTEGER,
    fields INTEGER NOT NULL
);
CREATE INDEX papers_by_venue ON papers (venue, year, kind);

-- The merged paper without its reference list, and that list as `handles.PACKED` rows.
CREATE TABLE paper_contents (paper INTEGER PRIMARY KEY, json BLOB NOT NULL, cites BLOB NOT NULL);

-- An id that was merged away follows its record `digest`, which is now part of `paper`.
CREATE TABLE redirects (old INTEGER PRIMARY KEY, paper INTEGER NOT NULL, digest INTEGER NOT NULL);

CREATE TABLE handles (
    handle INTEGER NOT NULL,
    paper INTEGER NOT NULL,
    PRIMARY KEY (handle, paper)
) WITHOUT ROWID;

CREATE VIRTUAL TABLE search USING fts5(
    title, keywords, authors, journal, abstract,
    content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
