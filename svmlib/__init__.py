"""Support vector machines from scratch, in numpy."""

from .base import Always, ConvergenceWarning, Expansion, Kernel, NotFittedError, NotSeparableError
from .base.errors import UndefinedMetricWarning
from .base.kernel import Constant, Function, Normalized, Product, Sum
from .beyond.crammer_singer import CrammerSingerSVC
from .beyond.fisher import KernelFisher
from .beyond.gaussian_process import GaussianProcess
from .beyond.kmeans import KernelKMeans
from .beyond.one_class import OneClassSVM
from .beyond.pca import KernelPCA
from .beyond.perceptron import KernelPerceptron
from .beyond.random_walk import RandomWalk
from .beyond.regression import SVR, QuantileSVR
from .beyond.samples import Graph
from .beyond.sequences import word_features
from .beyond.spectrum import Spectrum
from .beyond.structured import StructuredSVM
from .beyond.subsequence import Subsequence
from .beyond.transductive import Stage, TransductiveSVC
from .beyond.weisfeiler_lehman import WeisfeilerLehman
from .features import cover_count, cover_fraction, mercer_check, polynomial_dimension, quadratic_map
from .kernels import RBF, Linear, Polynomial, Precomputed, Sigmoid
from .metrics import accuracy, classes_of, confusion_matrix, f1, precision, recall
from .model_selection import Search, cross_validate, grid_search
from .multiclass import ECOC, OneVsAll, OneVsOne
from .primal import PrimalSVC, Snapshot
from .scaling import Scaled, Standardizer
from .splits import split_indices, stratified_folds, train_test_split
from .svc import SVC
