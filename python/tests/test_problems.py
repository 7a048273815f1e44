import _thread
import threading

import numpy as np
import pytest
import scipy.optimize
import scipy.sparse
from cairnsim import InputError, Problem, solve_contacts, solve_lcp


@pytest.mark.parametrize(
    "form", [np.asfortranarray, scipy.sparse.csr_array, scipy.sparse.coo_matrix]
)
@pytest.mark.parametrize("method", ["auto", "lemke", "dantzig", "newton", "apgd"])
def test_an_lcp_is_a_least_squares_problem_with_signs(form, method):
    random = np.random.default_rng(2)
    a, b = random.normal(size=(30, 12)), random.normal(size=30)
    solution = solve_lcp(form(a.T @ a), -a.T @ b, method=method, tolerance=1e-11)
    assert solution.solved
    assert solution.impulses == pytest.approx(scipy.optimize.nnls(a, b)[0], abs=1e-9)


def test_a_landing_point_slides_in_every_form(tmp_path):
    flat = solve_contacts(np.eye(2, dtype=int), [-2, 3], [0.5], history=True)
    assert flat.impulses == pytest.approx([2, -1]) and flat.velocities == pytest.approx([0, 2])
    assert flat.history["error"][0] > 0.1 and flat.history["error"][-1] == pytest.approx(flat.error)
    rolling = Problem.local(np.eye(5), [-2, 3, 4, 1, 0], 0.5, 0.1).solve()
    assert rolling.impulses == pytest.approx([2, -0.6, -0.8, -0.2, 0], abs=1e-7)
    Problem.global_(2 * np.eye(3), np.eye(3), [-4, 6, 8], np.zeros(3), 0.5).save("point.hdf5")
    assert Problem.load("point.hdf5").solve().impulses == pytest.approx([4, -1.2, -1.6])


def test_a_miss_is_reported():
    solution = solve_lcp([[-1.0]], [-1.0])
    assert not solution.solved and solution.error == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve_lcp(np.eye(2), [1, 2, 3]), InputError, "M: is 2 x 2, and must be 3 x 3"),
        (lambda: solve_lcp(np.ones(2), [1, 2]), InputError, "M: has shape"),
        (lambda: solve_lcp([[np.nan]], [1]), InputError, "M: the entry at row 0, column 0 is NaN"),
        (lambda: solve_lcp(1j * scipy.sparse.eye(1), [1]), TypeError, "complex"),
        (lambda: solve_lcp([[1]], [1], method="simplex"), InputError, "lemke"),
        (lambda: solve_lcp([[1]], [1], guess=[1, 2]), InputError, "guess: has 2 numbers"),
        (lambda: Problem.lcp([[1]], [1], equalities=-1), InputError, "equalities"),
        (lambda: solve_contacts(np.eye(3), [1, 2, 3], -1), InputError, "mu: entry 0"),
        (lambda: solve_contacts(np.eye(4), [1, 2, 3, 4], 0.5), InputError, "1 contacts of 3 rows"),
        (lambda: Problem.load("absent.hdf5"), FileNotFoundError, "absent"),
    ],
)
def test_faults_are_refused_by_name(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_long_solve_stops_on_ctrl_c():
    n = 200_000
    chain = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (n, n))
    problem = Problem.lcp(chain, -np.ones(n))
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        problem.solve("psor")
