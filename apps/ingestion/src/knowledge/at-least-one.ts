import { SourceError } from '../collecting';

/** An upstream's list of models is never truly empty, so an empty one is a fault and not news. */
export function atLeastOne<Row>(rows: Row[], url: string): Row[] {
  if (rows.length === 0) throw new SourceError('malformed', `${url} lists no models.`);
  return rows;
}
