from collections import Counter

import pytest

from fast.one_four import fill
from gridproof.catalogue import BUILT_IN, load_problem
from gridproof.catalogue.one_four.boards import has_adjacent_marks
from gridproof.core.errors import InputError
from gridproof.core.geometry import shape_of
from gridproof.inputs.boards import lanes, small
from tests.helpers import RING


def all_boards(lane):
    return [board for number in range(lane.groups) for board in lane.group(number)]


def test_the_small_lane_has_every_board_once_and_the_known_feasible_counts():
    boards = all_boards(lanes.SmallBoards(load_problem("one-four"), 16, 25).lane)
    feasible = Counter(shape_of(board) for board in boards if fill(board))
    assert len(set(boards)) == len(boards)
    assert [feasible[side, side] for side in (3, 4, 5)] == [2, 8, 74]
    assert len(set(all_boards(lanes.SmallBoards(load_problem("flip"), 4, 4).lane))) == 2 + 8 + 16 + 48


def test_an_area_counts_as_exhausted_only_when_all_its_groups_passed():
    boards = lanes.SmallBoards(load_problem("flip"), 16, 3)  # 1×1; 1×2, 2×1; 1×3, 3×1
    assert [boards.exhausted_cells(passed) for passed in ({1, 2}, {0, 1, 3, 4}, {0, 1, 2}, range(5))] == [0, 1, 2, 3]


def test_too_large_an_exhaustive_run_is_refused():
    with pytest.raises(InputError, match="the most that can be exhausted is 19 cells"):
        lanes.SmallBoards(load_problem("flip"), 16, 30)


def test_simpler_boards_come_in_order_and_are_all_there():
    problem = load_problem("one-four")
    simpler = list(small.simpler_than(problem, RING, 1))
    everything = all_boards(lanes.SmallBoards(problem, 16, 25).lane)
    assert set(simpler) == {board for board in everything if problem.simplicity(board) < (25, 8)}
    assert simpler == sorted(simpler, key=problem.simplicity)
    assert small.count_simpler(problem, RING, 1, 10**6) == len(simpler)


def test_at_least_half_of_any_one_four_sample_is_feasible_with_adjacent_marks():
    problem, rich = load_problem("one-four"), 0
    for number in range(88):  # The families and the thin shapes then repeat.
        name, board = lanes.medium_board(problem, 3, number)
        rich += bool(fill(board)) and has_adjacent_marks(board)
        assert 2 * rich >= number + 1
        assert name != "near-miss" or fill(board) is None


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("size", [None, (1, 1), (2, 40), (30, 3)])
def test_generated_boards_are_valid_repeatable_and_reach_the_limit(name, size):
    problem = load_problem(name)
    problem.resize(size or problem.max_size)

    def sample():
        large = lanes.large_lane(problem, 5, len(lanes.large_families(problem)))
        return (
            all_boards(lanes.medium_lane(problem, 5, 12)) + all_boards(large) + lanes.derived_lane(problem, 5).group(0)
        )

    boards = sample()
    assert boards == sample()
    assert problem.max_size in map(shape_of, boards)
    for board in boards:
        assert problem.read_input(problem.write_input([board])) == [board] and not problem.objection(board)
