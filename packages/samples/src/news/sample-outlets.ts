export const SAMPLE_OUTLETS: readonly string[] = 'post times herald wire ledger review lab cloud studio'
  .split(' ')
  .map((name) => `sample-${name}`);

export const sampleFeedUrl = (outlet: string): string => `https://${outlet}.example/feed.xml`;
