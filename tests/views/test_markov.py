import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import riskmath as rm
from riskmath import markov


@pytest.mark.parametrize("rules", [rm.CLASSIC, rm.CAPITAL])
def test_sparse_agrees_with_exact(rules):
    exact, floats = (markov.chain(7, 6, rules=rules, exact=flag) for flag in (True, False))
    assert sparse.issparse(floats.Q)
    assert set(exact.Q.sum(axis=1) + exact.R.sum(axis=1)) == set(exact.B.sum(axis=1)) == {1}
    for ours, theirs in [
        (floats.Q.toarray(), exact.Q),
        (floats.R.toarray(), exact.R),
        (floats.N, exact.N),
        (floats.B, exact.B),
        (floats.visits((5, 4)), exact.visits((5, 4))),
        (floats.rolls(), exact.rolls()),
    ]:
        np.testing.assert_allclose(ours, np.array(theirs, dtype=float), rtol=1e-12, atol=1e-15)


def test_a_large_chain_solves_but_refuses_to_be_dense():
    chain = markov.chain(300, 300)
    assert chain.win_probability == pytest.approx(rm.win_probability(300, 300), rel=1e-12)
    assert (chain.visits() @ chain.R).sum() == pytest.approx(1)
    with pytest.raises(ValueError, match=r"90,000 × 90,000 matrix of 64,800 MB.*visits\(\)"):
        _ = chain.N
    with pytest.raises(ValueError, match="432 MB"):
        _ = chain.B


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: markov.chain(0, 3), "attackers"),
        (lambda: markov.chain(21, 20, exact=True), "400"),
        (lambda: markov.chain(2001, 2000), "4,000,000"),
        (lambda: markov.chain(2, 2).visits((0, 1)), "transient"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("exact", [True, False])
def test_no_matrix_can_be_changed(exact):
    chain = markov.chain(3, 3, exact=exact)
    for matrix in chain.Q, chain.R, chain.N, chain.B, chain.transitions:
        with pytest.raises(ValueError, match="read-only"):
            (matrix.data if sparse.issparse(matrix) else matrix)[0] = 7
    assert list(chain.visits(np.array([2, 2]))) == list(chain.visits((2, 2)))


def test_solving_in_blocks_changes_nothing(monkeypatch):
    exact = markov.chain(7, 6)
    monkeypatch.setattr(markov, "_ROWS_AT_ONCE", 5)
    blocks = markov.chain(7, 6, exact=False)
    np.testing.assert_allclose(blocks.B, exact.B.astype(float), rtol=1e-12)
    np.testing.assert_allclose(blocks.visits((6, 6)), exact.visits((6, 6)).astype(float))


def test_the_whole_matrix_ends_where_the_battle_does():
    chain = markov.chain(3, 2)
    last = np.linalg.matrix_power(chain.transitions, 4)[0]
    ends = {state: p for state, p in zip(chain.transient + chain.absorbing, last, strict=True) if p}
    assert ends == rm.battle(3, 2, exact=True).outcomes
    floats = markov.chain(3, 2, exact=False).transitions.toarray()
    assert (floats == chain.transitions.astype(float)).all()
    assert r"\begin{array}{ccccccccccc}" in chain.labelled().latex()


@pytest.mark.parametrize("exact", [True, False])
def test_pandas_takes_a_labelled_matrix(exact):
    chain = markov.chain(3, 2, exact=exact)
    frame = pd.DataFrame(chain.labelled("B"))
    assert (tuple(frame.index), tuple(frame.columns)) == (chain.transient, chain.absorbing)
    assert frame.to_numpy().tolist() == chain.B.tolist()


@pytest.mark.parametrize("size", [12, 13])
def test_every_matrix_comes_as_dense_floats(size):
    chain = markov.chain(size, size)
    Q, R, N, B, whole = map(chain.dense, ["Q", "R", "N", "B", "transitions"])
    assert np.linalg.inv(np.identity(size**2) - Q) == pytest.approx(N)
    assert np.linalg.matrix_power(whole, 2 * size)[: size**2, size**2 :] == pytest.approx(B)
    assert pytest.approx(B) == N @ R
    N[0] = 0  # it is the caller's own
    assert chain.dense("N")[0, 0] == 1
    with pytest.raises(ValueError, match="Q would be a dense 10,000 × 10,000"):
        markov.chain(100, 100).dense("Q")
