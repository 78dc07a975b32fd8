"""Networks that strain the layout, over made-up data."""

import json

TREES = [
    "Alder",
    "Birch",
    "Cedar",
    "Dogwood",
    "Elm",
    "Fir",
    "Ginkgo",
    "Hazel",
    "Larch",
    "Maple",
    "Oak",
    "Yew",
]
LONG = [f"Department of {tree} Affairs and International Cooperation" for tree in TREES[:7]]
MANY = [f"{tree} {number}" for number in range(1, 5) for tree in TREES]


def links(names):
    """Without cycles, and in four layers."""
    step = -(-len(names) // 4)
    pairs = [(one, one + step + skip) for one in range(len(names)) for skip in (0, 3)]
    return [
        {
            "source": names[one],
            "target": names[other],
            "value": 1 + (7 * one + other) % 9 * (one % 5) ** 2,
            "year": 2024 + one % 2,
        }
        for one, other in pairs
        if other < len(names)
    ]


def block(kind, names, **keys):
    return json.dumps({"type": kind, "data": {"source": links(names)}} | keys)


NETWORK_CASES = {
    "a sankey of long names": block("sankey", LONG),
    "a sankey of many": block("sankey", MANY, highlight=MANY[14]),
    "a chord of long names": block("chord", LONG, labels=True),
    "a chord of many": block("directed-chord", MANY),
    "chords side by side": block("chord", TREES, facet="year"),
    "arcs of long names": block("arc-diagram", LONG),
    "forces of many": block("force-directed", MANY, color="year"),
    "bundles of many": block("edge-bundling", [name.replace(" ", "/stand ") for name in MANY]),
    "sets of long names": block("parallel-sets", LONG, dimensions=["source", "year", "target"], y="value"),
    "axes of long names": block("parallel-coords", LONG, dimensions=["source", "value", "year", "target"]),
}
