/**
 * @param {number[][]} grid
 * @return {number}
 */
var minPathSum = function (grid) {
  const far = Infinity;
  for (let r = 0; r < grid.length; r++)
    for (let c = 0; c < grid[0].length; c++)
      if (r || c) grid[r][c] += Math.min(r ? grid[r - 1][c] : far, c ? grid[r][c - 1] : far);
  return grid.at(-1).at(-1);
};
