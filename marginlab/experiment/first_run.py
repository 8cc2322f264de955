"""What an address opens if it names no experiment. The tour ends on the same run.

A mistake has just swung the line, two points are still wrong, and the first slider turns the line.
The perceptron and PA also need several updates on these points.
"""

from marginlab.experiment.link import from_link

FIRST_RUN = from_link("algo=svm&eta=1&n=40&separation=0.8&seed=3331")
FIRST_STEP = 5
