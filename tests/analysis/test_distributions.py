from math import log10

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.special import chdtri, stdtr, stdtrit

from threetwofive.analysis.distributions import chi_squared_above, t_above, t_tail

DEGREES = st.floats(0, 9).map(lambda power: 10**power)


@given(DEGREES | st.just(float("inf")), st.floats(0, 8), st.floats(-7, -0.4))
@example(9730093.668912726, 1, log10(0.2))  # Rounding makes Newton's steps go round in a circle.
def test_student_s_t_is_scipy_s(degrees, t, power):
    assert t_tail(degrees, t) == pytest.approx(stdtr(degrees, -t), rel=1e-6, abs=1e-7)
    assert t_above(degrees, 10**power) == pytest.approx(-stdtrit(degrees, 10**power), rel=1e-6)


@given(DEGREES.map(int), st.floats(0.5, 0.8))
def test_chi_squared_is_scipy_s(degrees, tail):
    assert chi_squared_above(degrees, tail) == pytest.approx(chdtri(degrees, tail), rel=1e-6)


def test_a_difference_with_next_to_no_error_has_no_tail():
    assert t_tail(5, 1e200) == t_tail(5, float("inf")) == 0
