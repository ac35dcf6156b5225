import {
  cellTag,
  foldCell,
  privateRoutes,
  privateTerms,
  type Cell,
  type PrivateTerms,
} from '@fairfeed/contracts/private';
import { billable, billableIf, bodies, defineHandler, defineView, notBillable, type Handler } from '../../answering';
import { pageOfFeed, startOfFeed } from '../../knowledge/series/change-cursor';

function handlersOf(terms: PrivateTerms): Handler[] {
  const { dataset, filters, rows, changes } = privateRoutes(terms);
  const common = { dataset: terms.name, attribution: terms.attribution };
  const keysOf = (key: string | undefined): string[] | undefined => (key ? [foldCell(key)] : undefined);

  const rowsHandler = defineHandler(rows, {
    async load({ key, limit, offset, ...input }, store) {
      const allTags = filters.flatMap(({ name }) =>
        Object.hasOwn(input, name) ? cellTag(name, (input as Record<string, Cell>)[name] as Cell) : [],
      );
      const filter = { keys: keysOf(key), allTags };
      return Promise.all([store.find(dataset, { ...filter, limit, offset }), store.count(dataset, filter)]);
    },
    decide: ({ offset }, [found, total]) =>
      billableIf(found.length > 0, {
        ...common,
        key_columns: terms.key,
        total,
        returned: found.length,
        offset,
        next_offset: offset + found.length < total ? offset + found.length : null,
        rows: found.map(({ body }) => body.cells),
      }),
  });

  const changesHandler = defineHandler(changes, {
    async load({ since, key, limit }, store, now) {
      const start = await startOfFeed(since, store, now);
      const found = await store.changes([dataset], { ...start, keys: keysOf(key), limit: limit + 1 });
      return { start, found, upToCapture: store.heads.lastCapture };
    },
    decide({ limit }, feed) {
      const page = pageOfFeed(feed, limit);
      const listed = page.changes.map(({ before, after, ...change }) => ({
        ...change,
        before: before?.cells ?? null,
        after: after?.cells ?? null,
      }));
      const body = { ...common, ...page, changes: listed };
      return listed.length ? billable(body) : notBillable('no_new_since_cursor', body);
    },
  });
  return [rowsHandler, changesHandler] as unknown as Handler[];
}

export const privateHandlers = defineView([privateTerms], (terms) => bodies(terms).flatMap(handlersOf));
