-- What is derived. A `key` is a paper's number and an author's position in one integer.

-- `cluster` is what the method said, and `person` what holds after the user's decisions.
-- `stamp` sums up what the method saw, so a block whose stamps are unchanged is not resolved again.
CREATE TABLE authorships (
    key INTEGER PRIMARY KEY,
    person INTEGER NOT NULL,
    cluster INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    block TEXT NOT NULL,
    name TEXT NOT NULL,
    chinese TEXT NOT NULL,
    orcid TEXT NOT NULL
);
CREATE INDEX authorships_by_person ON authorships (person);
CREATE INDEX authorships_by_block ON authorships (block);
CREATE INDEX authorships_by_orcid ON authorships (orcid) WHERE orcid != '';

CREATE TABLE person_redirects (old INTEGER PRIMARY KEY, person INTEGER NOT NULL);

-- Whether the keys in the JSON list `part`, of which `first` is one, belong with `other`.
CREATE TABLE doubts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first INTEGER NOT NULL,
    other INTEGER NOT NULL,
    part TEXT NOT NULL,
    probability REAL NOT NULL
);
CREATE INDEX doubts_by_first ON doubts (first);
CREATE INDEX doubts_by_certainty ON doubts (abs(probability - 0.5));

-- What the user decided, of the author `name`, then at `position`, in the paper of the record `digest`.

CREATE TABLE person_decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    same INTEGER NOT NULL,
    name TEXT NOT NULL,
    people TEXT NOT NULL
);

-- `was` is the person before the decision.
CREATE TABLE decided_authorships (
    decision INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    side INTEGER NOT NULL,
    was INTEGER NOT NULL,
    PRIMARY KEY (decision, digest, position)
) WITHOUT ROWID;

CREATE TABLE institution_aliases (alias TEXT PRIMARY KEY, institution TEXT NOT NULL) WITHOUT ROWID;

-- `staff` is a staff number, or empty for someone who is not on the staff.
CREATE TABLE staff_corrections (
    digest INTEGER NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    staff TEXT NOT NULL,
    PRIMARY KEY (digest, position, name)
) WITHOUT ROWID;

-- What the last report on each institution said.
CREATE TABLE staff_reports (institution TEXT PRIMARY KEY, json BLOB NOT NULL) WITHOUT ROWID;
