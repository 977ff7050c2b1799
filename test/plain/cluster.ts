// Textbook versions, which the fast ones are checked against.

export function plainSimilarity(a, b) {
  const table = Array.from({ length: a.length + 1 }, () => Array.from({ length: b.length + 1 }, () => 0));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      table[i][j] =
        a[i - 1] === b[j - 1] ? table[i - 1][j - 1] + 1 : Math.max(table[i - 1][j], table[i][j - 1]);
    }
  }
  return table[a.length][b.length] / Math.max(a.length, b.length);
}

export function plainLinkage(a, b) {
  return Math.min(...a.flatMap((one) => b.map((other) => plainSimilarity(one, other))));
}

/** The linkage of the two clusters that complete linkage would merge next. */
export function plainBestLinkage(clusters) {
  return Math.max(
    0,
    ...clusters.flatMap((a, index) => clusters.slice(index + 1).map((b) => plainLinkage(a, b))),
  );
}

export function plainCentrality(walk, cluster) {
  return cluster.reduce((total, other) => total + plainSimilarity(walk, other), 0);
}
