"""From your own table to a tuned SVM: `tune` and `report` in a cell, or `Upload` with the mouse."""

from .analysis import Tuned, tune
from .control import Upload
from .picture import report
