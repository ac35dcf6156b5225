import type { Row } from '@fairfeed/database';

export function bodies<Body>(rows: readonly Row<Body>[]): Body[] {
  return rows.map(({ body }) => body);
}

/** Of a record's versions, those that held at a moment. */
export function validAt<Body>(versions: readonly Row<Body>[], time: Date): Row<Body>[] {
  return versions.filter(({ validFrom, validTo }) => validFrom <= time && (validTo === null || validTo > time));
}
