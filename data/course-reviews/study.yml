title: Complaints in course reviews
about:
  description: >-
    How many course reviews are complaints? A model labelled all 2,400, and three coders a random
    sample. The reviews, the coders and the model are all simulated, by scripts/simulate.py.
  unit: review
  sampling: A simple random sample of 260 of the 2,400 items in the corpus (seed 0).
  coders: Three simulated coders.
  blind: yes
labels:
  praise: Says that something was good.
  complaint: Says that something was bad, however politely.
  suggestion: Asks for a change, and passes no judgement.
plan: {metric: krippendorff_alpha, target: 0.667}
annotations: returned/*.csv
predictions: {file: replies.csv, name: classifier}
corpus: {sample: random}
