"""What a section of the report is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults


class Section(ABC):
    """One question that the report answers of a layer.

    `template` is a name under `templates/sections`, or the path of any file. Its macros are named
    after the places in which the section appears, such as `page`, `appendix` and `terminal`.
    """

    name: str
    title: str
    template: str | Path

    def applies(self, found: LayerResults) -> bool:
        """`found` holds what the earlier sections found."""
        return True

    @abstractmethod
    def compute(self, found: LayerResults, recorder: Recorder) -> object:
        """The finding, which is kept under the section's name; None if there is nothing to show."""
