class Solution:
    def coinChange(self, coins: List[int], amount: int) -> int:
        @cache
        def fewest(left):
            if left <= 0:
                return inf if left else 0
            best = inf
            for coin in coins:
                best = min(best, fewest(left - coin) + 1)
            return best

        return -1 if fewest(amount) == inf else fewest(amount)
