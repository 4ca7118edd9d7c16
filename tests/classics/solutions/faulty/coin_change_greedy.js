var coinChange = function (coins, amount) {
  let used = 0;
  for (const coin of coins.sort((a, b) => b - a)) {
    used += Math.floor(amount / coin);
    amount %= coin;
  }
  return amount ? -1 : used;
};
