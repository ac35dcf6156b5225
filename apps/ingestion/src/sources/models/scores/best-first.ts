/** Of records with one key the first is stored, so this order keeps each model's best run. */
export function bestFirst<Run extends { score: number }>(runs: readonly Run[]): Run[] {
  return runs.toSorted((a, b) => b.score - a.score);
}

export const toPercent = (share: number): number => Number((100 * share).toFixed(2));
