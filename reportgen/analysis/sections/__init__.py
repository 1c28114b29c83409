"""The sections of a report, in the order in which they are computed and shown."""

from reportgen.analysis.sections.advice import AdviceSection
from reportgen.analysis.sections.agreement import AgreementSection
from reportgen.analysis.sections.checks import ChecksSection
from reportgen.analysis.sections.coders import CodersSection
from reportgen.analysis.sections.comparison import ComparisonSection
from reportgen.analysis.sections.corpus import CorpusSection
from reportgen.analysis.sections.crowd import CrowdSection
from reportgen.analysis.sections.data import DataSection
from reportgen.analysis.sections.gold import GoldSection
from reportgen.analysis.sections.measures.disagreement import DisagreementSection
from reportgen.analysis.sections.measures.distances import DistanceSection
from reportgen.analysis.sections.measures.probabilities import ProbabilitySection
from reportgen.analysis.sections.measures.scales import ScaleSection
from reportgen.analysis.sections.models import ModelsSection
from reportgen.analysis.sections.plan import PlanSection
from reportgen.analysis.sections.section import Section
from reportgen.registry import Registry

__all__ = ["SECTIONS", "Section", "register"]

SECTIONS: Registry[Section] = Registry(
    DataSection(),
    AgreementSection(),
    CodersSection(),
    GoldSection(),
    CrowdSection(),
    ModelsSection(),
    ComparisonSection(),
    CorpusSection(),
    ScaleSection(),
    DistanceSection(),
    ProbabilitySection(),
    DisagreementSection(),
    PlanSection(),
    AdviceSection(),
    ChecksSection(),
)
register = SECTIONS.register
