"""Which "Wang Wei" wrote which paper: grouping authorships into people."""

from typing import TYPE_CHECKING

from bibsight.methods import MethodTable

if TYPE_CHECKING:
    from bibsight.authors.method import Method

DEFAULT = "boosted"
METHODS: "MethodTable[Method]" = MethodTable(
    {
        "boosted": "bibsight.authors.boosted:Boosted",
        "gcn": "bibsight.authors.gcn:Gcn",
        "name": "bibsight.authors.baselines:ExactName",
        "coauthor": "bibsight.authors.baselines:SharedCoauthor",
        "rules": "bibsight.authors.baselines:Rules",
    }
)
