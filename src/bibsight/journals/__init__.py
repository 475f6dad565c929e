"""Where should this manuscript go?"""

from typing import TYPE_CHECKING

from bibsight.methods import MethodTable

if TYPE_CHECKING:
    from bibsight.journals.method import Method

DEFAULT = "blend"
BASELINES = ("frequent", "neighbours")

METHODS: "MethodTable[Method]" = MethodTable(
    {
        "blend": "bibsight.journals.blend:Blend",
        "frequent": "bibsight.journals.baselines:Frequent",
        "neighbours": "bibsight.journals.baselines:Neighbours",
        "textcnn": "bibsight.journals.networks:TextCNN",
        "textrnn": "bibsight.journals.networks:TextRNN",
        "textrnn-att": "bibsight.journals.networks:TextRNNAttention",
        "textrcnn": "bibsight.journals.networks:TextRCNN",
        "dpcnn": "bibsight.journals.networks:DPCNN",
        "bert": "bibsight.journals.bert:Bert",
    }
)
