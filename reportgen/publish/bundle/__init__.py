"""A zip that holds a study's appendix with its data, from which every number can be recomputed.

Its format is a promise: every later release opens every earlier format. `layout` spells it out,
the manual describes it, and the tests keep bundles that earlier releases wrote.
"""
