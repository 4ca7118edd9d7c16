SIGNATURE = "double[] halves(int[] nums)"
TOLERANCE = 1e-3
ANY_ORDER = True


def read(inp):
    return inp.ints("nums", inp.int("nums.length", 1, 5), 0, 9)


def brute(nums):
    return [each / 2 for each in nums]
