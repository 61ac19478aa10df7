// A perspective is a 3×3 matrix, as nine numbers in reading order.

export const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

export function project(m, x, y) {
  const depth = m[6] * x + m[7] * y + m[8];
  return [(m[0] * x + m[1] * y + m[2]) / depth, (m[3] * x + m[4] * y + m[5]) / depth];
}

/** First `b`, then `a`. */
export const compose = (a, b) =>
  a.map((_, index) => [0, 1, 2].reduce((sum, k) => sum + a[index - (index % 3) + k] * b[3 * k + (index % 3)], 0));

export const invert = (m) => inverse([m.slice(0, 3), m.slice(3, 6), m.slice(6)]).flat();

/** Of a square matrix as rows, by Gauss-Jordan elimination. */
export function inverse(matrix) {
  const rows = matrix.map((row, r) => [...row, ...row.map((_, c) => Number(r === c))]);
  rows.forEach((_, c) => {
    const best = rows.reduce((b, row, r) => (r > c && Math.abs(row[c]) > Math.abs(rows[b][c]) ? r : b), c);
    const pivot = rows[best].map((value) => value / rows[best][c]);
    [rows[best], rows[c]] = [rows[c], pivot];
    rows.forEach((row, r) => r !== c && (rows[r] = row.map((value, k) => value - row[c] * pivot[k])));
  });
  return rows.map((row) => row.slice(matrix.length));
}

export const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, value, k) => sum + value * vector[k], 0));

/** The one that takes four points to four others. */
export function between(from, to) {
  const equations = from.flatMap(([x, y], index) => {
    const [u, v] = to[index];
    return [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]];
  });
  return [...times(inverse(equations), to.flat()), 1];
}
