"""What an address opens if it names no experiment. The tour ends on the same run.

A mistake has just swung the line, one point is still wrong, and the first slider turns the line.
"""

from marginlab.experiment.link import from_link

FIRST_RUN = from_link("algo=svm&eta=0.5&n=40&separation=1&seed=390")
FIRST_STEP = 5
