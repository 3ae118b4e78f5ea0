"""Pickles hold only public classes and arrays, and those of release 1.0.0 can still be read."""

import io
import pickle
import shutil
import subprocess
import sys
import tarfile

import numpy as np
import pytest
from support import fitted
from support.releases import FIRST, git

import svmlib
from svmcourse import old_models

WRITE = """import pickle, sys, fitted
rows = [(pickle.dumps(model), X, fitted.answers(model, X)) for model, X in fitted.models()]
sys.stdout.buffer.write(pickle.dumps(rows))"""


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        found = super().find_class(module, name)
        assert found is getattr(svmlib, name, None) or module.startswith(("numpy", "sklearn")), (
            found
        )
        return found


def again(model):
    return PublicOnly(io.BytesIO(pickle.dumps(model))).load()


def assert_same(said, expected):
    assert said.keys() == expected.keys()
    for name, value in expected.items():
        if np.asarray(value).dtype.kind == "f":
            np.testing.assert_allclose(said[name], value, atol=1e-9)
        else:
            np.testing.assert_array_equal(said[name], value)


def test_a_model_that_has_been_used_pickles_as_public_classes_and_arrays():
    for model, X in fitted.models():
        expected = fitted.answers(model, X)
        assert_same(fitted.answers(again(model), X), expected)


def test_models_of_the_first_release_convert_and_say_what_they_said(tmp_path):
    with tarfile.open(
        fileobj=io.BytesIO(git("-C", "..", "archive", FIRST, "svmlib").stdout)
    ) as tar:
        tar.extractall(tmp_path, filter="data")
    shutil.copy(fitted.__file__, tmp_path)
    rows = pickle.loads(subprocess.check_output([sys.executable, "-c", WRITE], cwd=tmp_path))
    with pytest.raises(ImportError):  # so the old library wrote them, and nothing loads by halves
        pickle.loads(rows[0][0])
    for stored, X, expected in rows:
        assert_same(fitted.answers(again(old_models.load(io.BytesIO(stored))), X), expected)
