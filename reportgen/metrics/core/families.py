"""The families of metrics, each with its page's title and its lesson."""

from reportgen.model.estimate import COMPARISON as COMPARISON
from reportgen.model.estimate import Family

OBSERVED = Family("observed", "Observed agreement", "chance")
KAPPA = Family("kappa", "Cohen’s κ and its kin", "kappa")
POOLED = Family("pooled", "π, Fleiss’ κ, AC1 and S", "choosing")
ALPHA = Family("alpha", "Krippendorff’s α", "alpha")
SCALES = Family("scales", "ICC and Kendall’s W", "choosing", apart=True)
ASSOCIATION = Family("association", "Correlations and differences", "correlation", apart=True)
PROBABILITIES = Family("probabilities", "Probabilities")
SCORES = Family("scores", "Scores against gold", "f1")
BENCHMARK = Family("benchmark", "A model and the coders")
ATTACHMENT = Family("attachment", "LAS and UAS", "f1")
COLLOCATIONS = Family("collocations", "Collocation F1", "f1")
SPANS = Family("spans", "Span F1 and token-level κ", "f1")
UNITIZING = Family("unitizing", "Unitizing α", "alpha")
CODERS = Family("coders", "Each coder and the rest", "choosing")
PLANNING = Family("planning", "Items needed", "size")
PREVALENCE = Family("prevalence", "Shares of the corpus", "counting")
