/** An invented incident: how many days ago it began and ended, and how bad it was. */
export type Trouble = { began: number; ended?: number; level: 'minor' | 'major' };
export type Page = [host: string, component: string, trouble?: Trouble];

export const SAMPLE_PAGES: readonly Page[] = [
  ['sample-cloud.example', 'API', { began: 5, ended: 4.99, level: 'minor' }],
  ['sample-lab.example', 'API', { began: 2, ended: 1.99, level: 'major' }],
  ['sample-compute.example', 'API', { began: 0.05, level: 'major' }],
  ['sample-studio.example', 'API'],
];
