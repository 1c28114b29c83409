title: Hedges and boosters in academic writing

about:
  description: >-
    Can a small language model tell a cautious claim from a confident one? A demonstration study
    with invented sentences, simulated coders and real model replies.
  unit: sentence
  guidelines: guidelines.md
  sampling: >-
    A language model wrote 24 passages of five sentences, half in the style of research articles and
    half in that of student essays. Hedges, boosters and borderline cases are far more common than in
    real writing, on purpose. Whole passages went to one split: 8 to dev and 16 to test.
  coders: >-
    Three simulated coders, not people. A seeded script draws their labels from model-labelled
    reference labels, with most errors on the borderline sentences. The error rates and the seed were
    chosen to give a poor pilot and a main round close to the target.
  training: >-
    A simulated pilot on the 40 dev sentences. Lower error rates in the main round, which covers all
    120 sentences, stand for the effect of revising the guidelines.
  blind: true
  adjudication: >-
    The gold labels are model-labelled: they are the reference labels from which the coders were
    simulated. Wherever the main round's coders differed from each other or from the reference, a
    model-written note gives the reason. A few gold labels overrule the majority.
  test_use: >-
    Seven prompts for flan-t5-base were tried on dev only, and the best with and without definitions
    were kept. Also tried on dev and dropped were rescaling its label probabilities (no gain) and
    bart-large-mnli (too slow to finish). The threshold of similar-words was chosen on dev. Each system
    was then run once on test and not changed; test errors were read afterwards, to write the notes.
    The language model that wrote the prompts and the marker list had also written the test
    sentences, so the test split is not truly unseen.
  source: Written for reportgen. The passages describe no real research.
  licence: MIT

pages: [introduction.md, findings.md.j2]

labels:
  hedge: The writer marks the main claim as less than certain, or limits how far it holds.
  booster: The writer marks the main claim as certain or beyond dispute.
  neutral: The writer states, describes or reports, and signals neither doubt nor conviction.

# The pilot had a fourth label, for rounded numbers. It was retired before the main round.
aliases: {approximator: neutral}

plan: {metric: krippendorff_alpha, target: 0.8}

annotations:
  - {file: pilot.csv, round: pilot}
  - {file: main.csv, round: main}

gold: gold.csv

# In the order tried. scripts/run_models.py made these files.
predictions:
  - file: runs/zero-shot.csv
    name: zero-shot
    about:
      description: The three labels by name, with no definitions or examples.
      model: google/flan-t5-base
      revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
      decoding: greedy, at most 8 new tokens
      prompt: prompts/zero-shot.txt

  - file: runs/few-shot.csv
    name: few-shot
    about:
      description: A one-word definition and one example for each label.
      model: google/flan-t5-base
      revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
      decoding: greedy, at most 8 new tokens
      prompt: prompts/few-shot.txt

  - file: runs/sampled-1.csv
    name: sampled
    run: 1
    about:
      description: The few-shot prompt again, sampled three times to see how stable the replies are.
      model: google/flan-t5-base
      revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
      decoding: sampling at temperature 1.0, top-k 50, seed 0, at most 8 new tokens
      prompt: prompts/few-shot.txt
  - {file: runs/sampled-2.csv, name: sampled, run: 2}
  - {file: runs/sampled-3.csv, name: sampled, run: 3}

  - file: runs/similar-words.csv
    name: similar-words
    about:
      description: >-
        Word embeddings in place of a chat prompt. Each word of the sentence is compared with a short
        list of markers, and the closest match gives the label. The notes on errors are model-written.
      model: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      decoding: >-
        No sampling. Neutral if the highest cosine similarity is below 0.6; a tie goes to hedge.
      prompt: prompts/markers.txt
