"""Agreement and evaluation metrics, with the working shown."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reportgen.api.functions import (
        Analysis,
        InputError,
        Interval,
        Ratings,
        Result,
        Results,
        agreement,
        analyse,
        build,
        cohen_kappa,
        evaluate,
        items_needed,
        krippendorff_alpha,
    )

    __version__: str

__all__ = [
    "Analysis",
    "InputError",
    "Interval",
    "Ratings",
    "Result",
    "Results",
    "__version__",
    "agreement",
    "analyse",
    "build",
    "cohen_kappa",
    "evaluate",
    "items_needed",
    "krippendorff_alpha",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without pandas and scipy.
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name in __all__:
        return getattr(import_module("reportgen.api.functions"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
