# The glossary, and the explanations that pages show on hover.
# `forms` are the words to mark, where they are not just the term; everyday words have none.
accuracy:
  meaning: The share of items for which a model gives the gold label.
  lesson: f1
adjudication:
  meaning: Settling the items on which coders disagree, by discussion or by a further coder.
  forms: [adjudication, adjudicated]
  lesson: reliability
AUROC:
  meaning: The chance that an item with a label gets a higher probability of it than an item without. Guessing gives 0.5.
baseline:
  meaning: The score of a trivial system, such as one that always gives the commonest label. A model must beat it.
  forms: [majority baseline, baseline]
  lesson: f1
blind coding:
  meaning: Labelling items without seeing anyone else’s labels.
  forms: [blind coding, blind]
  lesson: reliability
bootstrap:
  meaning: Finding an interval by recomputing a measure many times, each time on the same items redrawn or reweighted at random.
  forms: [Bayesian bootstrap, bootstrap]
  lesson: certainty
Brennan–Prediger S:
  meaning: Agreement beyond chance, where chance means picking each label equally often.
  lesson: choosing
Brier score:
  meaning: The mean squared distance between a model’s probabilities and the gold label. Lower is better.
calibration error:
  meaning: The mean gap between how sure a model says it is and how often it is right.
coder:
  meaning: Someone who gives labels to items. Also called an annotator or a rater.
  forms: []
  lesson: reliability
Cohen’s κ:
  meaning: How far two coders get from chance agreement (0) towards perfect agreement (1). Said “kappa”.
  lesson: kappa
coincidence matrix:
  meaning: A table that counts how often two labels were given to the same item, with each pair taken in both orders.
  lesson: alpha
confidence interval:
  meaning: The range of values that fit the data, given that other items would have given another number.
  forms: [confidence interval, 95% interval]
  lesson: certainty
confusion matrix:
  meaning: A table that counts the items by their gold label (rows) and the model’s label (columns).
  lesson: f1
Conger’s κ:
  meaning: Cohen’s κ for any number of coders, with chance agreement averaged over their pairs.
  lesson: choosing
contingency table:
  meaning: A table that counts the items by one coder’s label (rows) and the other’s (columns).
  lesson: kappa
development set:
  meaning: The items on which prompts and settings are tried out. Scores on it flatter the model.
  forms: [development set, dev split]
  lesson: certainty
expected agreement:
  meaning: How often coders would agree if they guessed. Each coefficient has its own idea of guessing.
  forms: [expected agreement, chance agreement]
  lesson: kappa
F1:
  meaning: Precision and recall in one number, which is high only if both are.
  lesson: f1
false negative:
  meaning: An item that has the label in gold, but that the model missed.
  forms: [false negative, false negatives]
  lesson: f1
false positive:
  meaning: An item that the model gave the label, but that does not have it in gold.
  forms: [false positive, false positives]
  lesson: f1
Fleiss’ κ:
  meaning: Agreement beyond chance for any number of coders, with chance taken from the labels’ shares over all of them.
  lesson: choosing
gold standard:
  meaning: The labels that a study treats as correct, and scores models against.
  lesson: reliability
Gwet’s AC1:
  meaning: Agreement beyond chance that expects little guessing when one label dominates, and so stays high where κ drops.
  forms: [Gwet’s AC1, AC1]
  lesson: choosing
human benchmark:
  meaning: How well the coders agree with each other, as the level that a model’s agreement with them should reach.
  lesson: certainty
intraclass correlation:
  meaning: For scores on a numeric scale, the share of their variation that is due to the items and not to the coders.
  forms: [intraclass correlation, ICC]
  lesson: choosing
invalid reply:
  meaning: A model’s answer that is empty, failed, or is none of the labels. It counts as wrong.
  forms: [invalid reply, invalid replies]
  lesson: f1
item:
  meaning: One thing that gets a label, such as a sentence.
  forms: []
  lesson: reliability
jackknife:
  meaning: Finding an interval by recomputing a measure with one item, or one group of items, left out at a time.
  lesson: certainty
Krippendorff’s α:
  meaning: One minus observed disagreement over the disagreement expected by chance. It allows any number of coders, and missing ratings.
  lesson: alpha
Kendall’s W:
  meaning: How far coders put the items in the same order, from 0 (not at all) to 1 (exactly).
LAS:
  meaning: Labelled attachment score, the share of words that have the right head and the right relation to it.
Lin’s concordance:
  meaning: Pearson’s r, reduced for any difference in the two raters’ means or spreads. Only equal scores reach 1.
  lesson: correlation
log loss:
  meaning: A score of a model’s probabilities that punishes confident mistakes hardest. Lower is better.
macro-F1:
  meaning: The mean of the labels’ F1 scores, so that a rare label counts as much as a common one.
  lesson: f1
margin:
  meaning: Half the width of a confidence interval. Halving it takes about four times the items.
  forms: []
  lesson: size
MASI:
  meaning: A distance between two sets of labels, which is smaller the more they overlap, and when one holds the other.
  lesson: choosing
MCC:
  meaning: Matthews’ correlation between a model’s labels and gold. It is 1 for a perfect model and 0 for one that guesses.
micro-F1:
  meaning: One F1 from the counts of all labels added up, so that common labels count most.
  lesson: f1
nominal:
  meaning: Said of labels that have no order, such as word classes.
  lesson: ordered
observed agreement:
  meaning: The share of items on which two coders give the same label, with no allowance for chance.
  forms: [observed agreement, raw agreement]
  lesson: chance
ordinal:
  meaning: Said of labels that have an order, such as levels of difficulty.
  lesson: ordered
p-value:
  meaning: How often luck alone would give a difference at least this large, if two models were equally good.
  forms: [p-value, p-values]
  lesson: certainty
Pearson’s r:
  meaning: How closely two raters’ scores follow a straight line. It ignores a steady shift between them.
  lesson: correlation
precision:
  meaning: Of the items that a model gave a label, the share that have it in gold.
  lesson: f1
prediction-powered inference:
  meaning: Estimating a share from a model’s labels of a whole corpus, with its errors corrected by a random sample that people coded.
  lesson: counting
recall:
  meaning: Of the items that have a label in gold, the share that a model found.
  lesson: f1
reliability:
  meaning: How far different coders, working apart, give the same labels to the same items.
  lesson: reliability
RMSE:
  meaning: The root of the mean squared difference between two raters’ scores, in the units of the scale.
  lesson: correlation
Scott’s π:
  meaning: Like Cohen’s κ, but with chance taken from the two coders’ labels pooled. Said “pi”.
  lesson: choosing
Spearman’s ρ:
  meaning: How nearly two raters put the items in the same order. It ignores a steady shift between them. Said “rho”.
  lesson: correlation
specificity:
  meaning: Of the items that lack a label in gold, the share to which the model does not give it either.
test set:
  meaning: Items kept unseen until a model is final, so that its score on them is honest.
  forms: [test set, test split]
  lesson: certainty
true negative:
  meaning: An item that has the label neither in gold nor from the model.
  forms: [true negative, true negatives]
  lesson: f1
true positive:
  meaning: An item that has the label both in gold and from the model.
  forms: [true positive, true positives]
  lesson: f1
UAS:
  meaning: Unlabelled attachment score, the share of words that have the right head.
unit of analysis:
  meaning: The kind of thing that gets one label, such as a word, a sentence or a whole text.
  lesson: reliability
validity:
  meaning: How far the labels capture what they are meant to capture.
  lesson: reliability
weighted κ:
  meaning: Cohen’s κ for ordered labels, with partial credit for near misses.
  forms: [weighted κ, quadratic κ, linear κ]
  lesson: ordered
