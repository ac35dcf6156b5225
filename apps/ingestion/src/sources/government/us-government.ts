import { termFinder, type Attribution } from '@fairfeed/contracts';
import { PROCUREMENT_TERMS } from '@fairfeed/contracts/government';

export function usGovernmentWork(source: string, source_url: string): Attribution {
  return {
    source,
    source_url,
    license: 'Public domain (a work of the US government)',
    redistribution: 'commercial-permitted',
  };
}

/** Finds terms in the singular or the plural, and gives each in the singular. */
export function singularFinder(terms: readonly string[]): (text: string) => string[] {
  const finders = terms.map((term) => ({ term, find: termFinder([term, `${term}s`]) }));
  return (text) => finders.filter(({ find }) => find(text).length > 0).map(({ term }) => term);
}

export const procurementTermsIn = singularFinder(PROCUREMENT_TERMS);
