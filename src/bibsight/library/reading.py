"""`library.reading`."""

from bibsight.library.people import People
from bibsight.library.session import Session


class Reading:
    def __init__(self, session: Session, people: People) -> None:
        self._session, self._people = session, people
