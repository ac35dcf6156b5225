import { harnessTable } from '../models/epoch-tables';
import type { SampleAnswer } from '../sample';
import { FACT_SOURCES, readFacts } from './bundle';
import { FORMATS } from './formats';

/** The bundled facts as their upstreams' answers, each dated the day on which it was published. */
export function* factAnswers(file: string, now: Date): Iterable<SampleAnswer> {
  const facts = readFacts(file);
  for (const source of FACT_SOURCES) {
    const { url } = FORMATS[source];
    for (const { at, rows } of facts[source]) {
      // Terminal-Bench's table comes in Epoch's archive, but no licence lets it be bundled, so an invented one stands in.
      const body = FORMATS[source].toDocument(rows, harnessTable(now, 0));
      yield { url, body, capturedAt: new Date(at), invented: source === 'epoch' };
    }
  }
}

export const FACT_URLS: readonly string[] = Object.values(FORMATS).map(({ url }) => url);
