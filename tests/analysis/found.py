def estimate(results, metric, **narrowing):
    """The one estimate of a metric that has exactly this narrowing."""
    coders = narrowing.pop("coders", None)
    (only,) = (
        e
        for e in results.estimates
        if e.metric == metric
        and e.scope.narrowing == narrowing
        and (None if e.scope.sole_pair else e.scope.coders) == coders
    )
    return only


def notices(results, code):
    return [vars(notice) for notice in results.notices if notice.code == code]
