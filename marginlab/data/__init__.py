"""Where points come from."""

from marginlab.data.bundled import BreastCancer, Iris, Wine
from marginlab.data.clouds import (
    Blobs,
    Clusters,
    Drift,
    Imbalanced,
    Moons,
    NarrowGap,
    Outlier,
    Overlap,
    Rings,
    Spiral,
    Stripes,
    Xor,
)
from marginlab.data.own import Own
from marginlab.data.points import Source

# In menu order.
SOURCES: dict[str, type[Source]] = {
    source.key: source
    for source in (
        *(Blobs, NarrowGap, Overlap, Imbalanced, Outlier, Xor, Rings, Moons, Spiral, Drift),
        *(Clusters, Stripes),
        *(Iris, Wine, BreastCancer),
        Own,
    )
}
