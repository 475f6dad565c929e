"""How often will this paper be cited?"""

from bibsight.citations.method import Method
from bibsight.methods import MethodTable

DEFAULT = "count"

METHODS = MethodTable[Method](
    {
        "count": "bibsight.citations.count:CountModel",
        "rate": "bibsight.citations.baselines:Rate",
        "mean": "bibsight.citations.baselines:Mean",
        "lightgbm": "bibsight.citations.trees:Trees",
        "fnn-fixed": "bibsight.citations.neural_baselines:FeedForwardOnFixed",
        "fnn-counts": "bibsight.citations.neural_baselines:FeedForwardOnCounts",
        "fnn": "bibsight.citations.neural_baselines:FeedForward",
        "rnn": "bibsight.citations.neural_baselines:Recurrent",
        "gcn-fixed": "bibsight.citations.neural_baselines:ConvolutionOnFixed",
        "gcn": "bibsight.citations.neural_baselines:Convolution",
        "fusion": "bibsight.citations.fusion:Fusion",
    }
)
