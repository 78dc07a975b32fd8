"""Moves labels in a column apart, each as little as it can."""


def spread(wanted: list[float], pitch: float, top: float, bottom: float) -> list[float]:
    """Places in the order of `wanted`, at least `pitch` apart and, room allowing, from `top` to `bottom`."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    # Labels that would touch become one cluster, centred on where its members want to be.
    clusters: list[tuple[float, int]] = []
    for index in order:
        start, size = max(min(wanted[index], bottom), top), 1
        while clusters and clusters[-1][0] + clusters[-1][1] * pitch > start:
            earlier, more = clusters.pop()
            start, size = (earlier * more + (start - more * pitch) * size) / (more + size), more + size
            start = max(min(start, bottom - (size - 1) * pitch), top)
        clusters.append((start, size))
    places = [start + step * pitch for start, size in clusters for step in range(size)]
    return [place for _, place in sorted(zip(order, places, strict=True))]
