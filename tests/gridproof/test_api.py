import pytest

import gridproof

QUICK = {"seconds": 2, "jobs": 1}


class SimpleStack:
    def __init__(self, capacity: int):
        assert capacity > 0
        self.capacity, self.items = capacity, []

    def push(self, value: int) -> None:
        if len(self.items) == self.capacity:
            raise OverflowError
        self.items.append(value)

    def pop(self) -> int:
        assert self.items
        return self.items.pop()

    def least(self) -> int:
        assert self.items
        return min(self.items)

    def __len__(self) -> int:
        return len(self.items)


class Stack:
    def __init__(self, capacity):
        self.capacity, self.items, self.minima = capacity, [], []

    def is_new_minimum(self, value):
        return value <= self.minima[-1]

    def push(self, value):
        if len(self) == self.capacity:
            raise OverflowError
        self.items.append(value)
        if not self.minima or self.is_new_minimum(value):
            self.minima.append(value)

    def pop(self):
        if self.minima and self.items[-1] == self.minima[-1]:
            self.minima.pop()
        return self.items.pop()

    def least(self):
        return self.minima[-1]

    def __len__(self):
        return len(self.items)


class ForgetsTies(Stack):
    def is_new_minimum(self, value):
        return value < self.minima[-1]


def read(inp):
    return inp.ints("a", inp.int("n", 1, 20), -9, 9)


def test_a_right_class_passes_though_it_differs_on_calls_that_are_illegal():
    assert gridproof.assert_behaves_like(Stack, SimpleStack, **QUICK).passed > 20


def test_a_wrong_class_gets_the_shortest_sequence_with_its_last_call_marked():
    with pytest.raises(AssertionError) as raised:
        gridproof.assert_behaves_like(ForgetsTies, SimpleStack, limits={"capacity": (1, 8)}, seconds=20, jobs=1)
    assert '["ForgetsTies","push","push","pop","least"]\n[[2],[0],[0],[],[]]' in str(raised.value)
    assert '4  least()  {"raises":"IndexError"}  <- should be 0' in str(raised.value)


@pytest.mark.parametrize(
    ("tested", "simple", "limits", "said"),
    [
        (list, SimpleStack, {}, "list has no least or push"),
        (Stack, Stack, {}, "capacity of Stack.__init__ must be positional, with the type hint"),
        (Stack, SimpleStack, {"size": (1, 2)}, "may name only calls, capacity and value"),
        (Stack, SimpleStack, {"value": (2, 1)}, "two integers"),
        (Stack, SimpleStack, {"capacity": (-5, 0)}, "fails an assertion in its constructor"),
        (Stack(1), SimpleStack, {}, "give two classes"),
    ],
    ids=range(6),
)
def test_classes_that_cannot_be_compared_get_a_message(tested, simple, limits, said):
    with pytest.raises(gridproof.InputError, match=said):
        gridproof.assert_behaves_like(tested, simple, limits=limits)


def test_a_read_function_and_an_oracle_need_no_file(write):
    program = write("greatest.py", "print(max(0, *map(int, open(0).read().split()[1:])))")
    assert gridproof.hunt(read, program, oracle=max, seed=0, jobs=1).finding.input == "1 -1\n"


def test_the_oracle_may_be_a_program(write):
    program = write("greatest.py", "print(max(map(int, open(0).read().split()[1:])))")
    assert gridproof.assert_passes(read, max, oracle=program, **QUICK).passed > 20


def test_a_missing_or_needless_oracle_is_refused():
    with pytest.raises(gridproof.InputError, match="give oracle="):
        gridproof.hunt(read, max)
    with pytest.raises(gridproof.InputError, match="has its own oracles"):
        gridproof.hunt("flip", max, oracle=max)
    with pytest.raises(gridproof.InputError, match="no file missing"):
        gridproof.hunt(read, "missing.cpp", oracle=max)
