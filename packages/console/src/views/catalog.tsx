import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { ask, useFree, useLoaded } from '../api';
import { Progress } from '../parts';
import { OperationDetails, priceOf, type Operation } from './operation';

interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

const TYPING_MS = 250;

/** The routes that MCP's own search finds for a question, best first. */
async function searchRoutes(query: string): Promise<string[]> {
  const params = { name: 'search_endpoints', arguments: { query } };
  const { result } = await ask<{ result: { structuredContent?: { results: { method: string; path: string }[] } } }>(
    '/mcp',
    {
      method: 'POST',
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    },
  );
  return result.structuredContent?.results.map(({ method, path }) => `${method} ${path}`) ?? [];
}

function Route({ operation }: { operation: Operation }): JSX.Element {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details class="route" onToggle={() => setOpened(true)}>
      <summary>
        <span class="price">{priceOf(operation)}</span>
        <code>
          {operation.method} {operation.path}
        </code>
        <div class="soft">{operation.summary}</div>
      </summary>
      {wasOpened && <OperationDetails operation={operation} />}
    </details>
  );
}

export function Catalog(): JSX.Element {
  const document = useFree<OpenApi>('/openapi.json');
  const [search, setSearch] = useState('');
  const typing = useRef(0);
  const ranked = useLoaded(async () => (search ? searchRoutes(search) : []), [search]).value ?? [];
  const words = search.toLowerCase().split(/\s+/);
  const all = Object.entries(document.value?.paths ?? {}).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const named = all.filter(({ path, summary, tags }) =>
    words.every((word) => `${path} ${summary} ${tags}`.toLowerCase().includes(word)),
  );
  const best = ranked.flatMap((id) => all.filter(({ method, path }) => `${method} ${path}` === id));
  // A route that is asked for by its path stands first.
  const found = [
    ...new Set([...named.filter(({ path }) => path.endsWith(`/${search.replace(/^\//, '')}`)), ...best, ...named]),
  ];
  const sections = search
    ? [{ heading: found.length ? 'Best first' : 'No route was found', operations: found }]
    : [...new Set(all.map(({ tags }) => tags[0]))].map((area) => ({
        heading: area,
        operations: all.filter(({ tags }) => tags[0] === area),
      }));
  return (
    <>
      <p class="soft">
        Open a route to see its rules, parameters and fields, and to try it. One credit is 0.02 USD at the base rate.
      </p>
      <label>
        Search the routes, or ask a question
        <input
          type="search"
          onInput={({ currentTarget: { value } }) => {
            clearTimeout(typing.current);
            typing.current = window.setTimeout(() => setSearch(value.trim()), TYPING_MS);
          }}
        />
      </label>
      <Progress of={document} />
      {sections.map(({ heading, operations }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {operations.map((operation) => (
            <Route key={operation.method + operation.path} operation={operation} />
          ))}
        </section>
      ))}
    </>
  );
}
