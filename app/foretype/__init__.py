"""Foretype, an offline word predictor and the editor built on it.

>>> from foretype import Predictor
>>> with Predictor(temporary_profile=True) as predictor:
...     predictor.suggest("Thank you very ")[0].text
'much'
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foretype.predictor import Predictor

__all__ = ["Predictor"]
__version__ = "0.2.1"


def __getattr__(name: str) -> object:
    # Imported on first use, so that the window can open before NumPy has loaded.
    if name == "Predictor":
        from foretype.predictor import Predictor

        return Predictor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
