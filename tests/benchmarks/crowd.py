"""Dawid–Skene beside crowd-kit, in one run and in CPU time: `python -m tests.benchmarks.crowd`.

crowd-kit is large, so the `test` extra leaves it out. Install it anywhere on the Python path.
"""

import sys

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from reportgen.metrics.coders.dawid_skene import DawidSkene
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.scheme import Scheme
from tests.benchmarks.speed import timed

LEAST_RATIO = 3


def crowd(labels, items=100_000, per_item=5, workers=2000):
    """A row per rating, and each item's true label. A worker knows it or gives a pet label."""
    random = np.random.default_rng(0)
    true = random.integers(labels, size=items)
    pool = workers // per_item
    worker = (random.integers(pool, size=(items, per_item)) + pool * np.arange(per_item)).ravel()
    task = np.repeat(np.arange(items), per_item)
    knows = random.random(len(task)) < random.beta(3, 2, workers)[worker]
    habits = random.dirichlet(np.ones(labels), workers).cumsum(axis=1)[worker]
    guess = (random.random((len(task), 1)) > habits[:, :-1]).sum(axis=1)
    label = np.where(knows, true[task], guess)
    return pd.DataFrame({"task": task, "worker": worker, "label": label}), true


def fit(frame):
    """From the same table as the peer, so the time includes coding its columns."""
    (item, items), (coder, coders), (label, labels) = (
        pd.factorize(frame[name], sort=True) for name in frame
    )
    scheme, raters = Scheme(tuple(map(str, labels))), tuple(Rater(str(name)) for name in coders)
    return DawidSkene.fit(CodedRatings(item, coder, label, scheme, raters, len(items))).labels()


def main():
    try:
        from crowdkit.aggregation import DawidSkene as Peer
    except ImportError:
        sys.exit("This benchmark needs crowd-kit: pip install crowd-kit")
    missed = False
    for labels in (2, 5):
        frame, true = crowd(labels)
        with threadpool_limits(1):
            ours, mine = timed(lambda frame=frame: fit(frame))
            theirs, peers = timed(lambda frame=frame: Peer().fit_predict(frame).sort_index())
        print(
            f"{len(frame):,} ratings, {labels} labels: {theirs / ours:.1f}× ({ours:.2f} s; "
            f"crowd-kit {theirs:.2f} s). Right: {np.mean(mine == true):.2%}; crowd-kit "
            f"{np.mean(peers == true):.2%}. The same label: {np.mean(mine == peers):.2%}"
        )
        missed |= theirs / ours < LEAST_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
