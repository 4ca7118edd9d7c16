import pytest

from gridproof.oracles.reach import Cost, Reach


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("gridproof.oracles.reach.time.monotonic", lambda: now[0])
    return now


def test_a_slow_oracle_is_spared_harder_tests_for_a_time_and_far_harder_ones_for_good(clock):
    reach = Reach()
    reach.were_quick([Cost(10, 30)])
    reach.was_slow(Cost(25, 5), 1, "slow")
    costs = Cost(9, 30), Cost(30, 8), Cost(1000, 8)
    assert list(map(reach.excludes, costs)) == [False, True, True]
    clock[0] = 100
    assert list(map(reach.excludes, costs)) == [False, False, True]
    reach.were_quick([Cost(30, 8)])  # So it was the machine that had been slow.
    assert not any(map(reach.excludes, costs))


def test_two_attacks_at_the_limits_do_not_rule_out_the_other_hard_cases(clock):
    reach, largest, excluded = Reach(), Cost(200_000, 40), []
    reach.were_quick([largest])
    for _ in range(3):
        reach.was_slow(Cost(200_000, 30), 1, "slow")
        excluded.append(reach.excludes(largest))
    assert excluded == [False, False, True]


def test_a_time_out_on_a_huge_test_does_not_keep_the_oracle_from_modest_ones(clock):
    reach = Reach()
    reach.were_quick([Cost(5, 4)])
    reach.was_slow(Cost(50_000, 45), 1.5, "slow")
    assert list(map(reach.excludes, [Cost(100, 36), Cost(20_000, 44)])) == [False, True]
