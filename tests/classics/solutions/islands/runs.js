const rows = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).slice(2);
const m = rows[0].length;
const up = Int32Array.from({ length: rows.length * m }, (_, k) => k);
function find(k) {
  while (up[k] !== k) k = up[k] = up[up[k]];
  return k;
}
let rooms = 0;
function join(a, b) {
  a = find(a);
  b = find(b);
  if (a !== b) { up[a] = b; rooms--; }
}
for (let r = 0; r < rows.length; r++)
  for (let c = 0; c < m; c++) {
    if (rows[r][c] !== ".") continue;
    rooms++;
    if (c > 0 && rows[r][c - 1] === ".") join(r * m + c, r * m + c - 1);
    if (r > 0 && rows[r - 1][c] === ".") join(r * m + c, (r - 1) * m + c);
  }
console.log(rooms);
