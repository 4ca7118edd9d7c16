from gridproof.oracles.reach import Cost, Reach


def test_after_a_slow_call_an_oracle_is_asked_only_within_a_doubling_of_its_quick_tests():
    reach = Reach()
    reach.were_quick([Cost(100, 30)])
    assert not reach.excludes(Cost(200_000, 40))
    reach.was_slow(Cost(200_000, 40), "slow")
    assert list(map(reach.excludes, [Cost(9, 30), Cost(200, 30), Cost(400, 8)])) == [False, False, True]
    reach.were_quick([Cost(200, 30)])
    assert not reach.excludes(Cost(400, 8))


def test_an_exponential_oracle_times_out_only_a_few_times():
    reach, slow_calls = Reach(), 0
    for number in range(2500):
        cost = Cost(3 + number * 7 % 50, 3 + number * 11 % 40)
        if reach.excludes(cost):
            continue
        if cost.size > 18:
            slow_calls += 1
            reach.was_slow(cost, "slow")
        else:
            reach.were_quick([cost])
    assert 1 <= slow_calls <= 5
    assert not reach.excludes(Cost(12, 10))


def test_a_call_that_only_a_busy_machine_made_slow_gets_another_chance():
    reach = Reach()
    reach.were_quick([Cost(3, 3)])
    reach.was_slow(Cost(4, 4), "slow")
    assert [reach.excludes(Cost(4, 5)) for _ in range(300)].count(False) == 1
    reach.were_quick([Cost(4, 5)])
    assert not reach.excludes(Cost(5, 9))


def test_two_attacks_at_the_limits_do_not_rule_out_the_other_hard_cases():
    reach, largest, excluded = Reach(), Cost(200_000, 40), []
    reach.were_quick([largest])
    for _ in range(3):
        reach.was_slow(Cost(200_000, 30), "slow")
        excluded.append(reach.excludes(largest))
    assert excluded == [False, False, True]
