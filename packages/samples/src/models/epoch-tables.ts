import { strToU8 } from 'fflate';
import { dayAgo } from '../sample';
import { INVENTED_MODELS, type InventedModel } from './invented-models';

export const csv = (header: string, rows: (string | number)[][]): Uint8Array =>
  strToU8([header, ...rows.map((row) => row.join())].join('\n'));

/** The newest capture holds a better run of one model. */
export const gainOf = (model: InventedModel, age: number): number =>
  age === 0 && model.id === 'sample-lynx-2' ? 0.03 : 0;

export function harnessTable(now: Date, age: number): Record<string, Uint8Array> {
  const harnessRuns = INVENTED_MODELS.slice(0, age === 0 ? 6 : 5).map((model) => [
    model.id,
    'Sample Harness',
    model.swe - 0.1 + 2 * gainOf(model, age),
    dayAgo(now, 30),
    'https://example.com/sample-harness',
  ]);
  return { 'terminalbench_external.csv': csv('Model version,Agent,Accuracy mean,Run date,Source Link', harnessRuns) };
}
