"""What should I read next?"""

from typing import TYPE_CHECKING

from bibsight.methods import MethodTable

if TYPE_CHECKING:
    from bibsight.reading.method import Method

DEFAULT = "blend"

METHODS: "MethodTable[Method]" = MethodTable(
    {
        "blend": "bibsight.reading.blend:Blend",
        "popular": "bibsight.reading.baselines:Popular",
        "als": "bibsight.reading.baselines:Als",
        "rp3beta": "bibsight.reading.baselines:Rp3beta",
        "content": "bibsight.reading.content:Content",
        "rap-wtif": "bibsight.reading.neural.rap_wtif:RapWtif",
        "rap-wtif-a": "bibsight.reading.neural.rap_wtif:RapWtifA",
        "rap-wtif-t": "bibsight.reading.neural.rap_wtif:RapWtifT",
        "rap-wtif-base": "bibsight.reading.neural.rap_wtif:RapWtifBase",
        "ncf": "bibsight.reading.neural.ncf:Ncf",
        "deepconn": "bibsight.reading.neural.deepconn:DeepConn",
        "deepconn++": "bibsight.reading.neural.deepconn:DeepConnPlus",
    }
)
