class Solution:
    def coinChange(self, coins: List[int], amount: int) -> int:
        never = float("inf")
        fewest = [0] + [never] * amount
        for coin in coins:
            for paid in range(coin, amount + 1):
                fewest[paid] = min(fewest[paid], fewest[paid - coin] + 1)
        return -1 if fewest[amount] >= never else fewest[amount]
