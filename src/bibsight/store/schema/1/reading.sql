-- Everything that readers have done with papers, oldest first, so that each step can be undone.
-- `digest` is a source record's; `time` is ISO 8601 in UTC, or empty if an import had none.
CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    reader TEXT NOT NULL,
    digest INTEGER NOT NULL,
    status TEXT NOT NULL,
    time TEXT NOT NULL
);
CREATE INDEX marks_by_reader ON marks (reader);
