"""The Lab widget and its parts."""

from . import controls
from .lab import Lab
from .pointer import Drag, Pointer
