class Solution {
    public int coinChange(int[] coins, int amount) {
        int[] fewest = new int[amount + 1];
        Arrays.fill(fewest, amount + 1);
        fewest[0] = 0;
        for (int paid = 0; paid < amount; paid++)
            for (int coin : coins)
                if (coin <= amount - paid) fewest[paid + coin] = Math.min(fewest[paid + coin], fewest[paid] + 1);
        return fewest[amount] > amount ? -1 : fewest[amount];
    }
}
