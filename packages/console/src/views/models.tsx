import type { ResponseOf } from '@fairfeed/contracts';
import type { listDeployments } from '@fairfeed/contracts/deployments';
import type { listModels } from '@fairfeed/contracts/models';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askWithToken, useFree, useTask, type Loading, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import { Charge, Form, Progress, Stale, Table } from '../parts';
import { usd, whole } from '../words';

type Listed = ResponseOf<typeof listModels>;
type Value = string | number | null | undefined;

const DEPLOYMENTS = '/api/premium/deployments';
const MOST_SHOWN = 100;

export const useModels = (): Loading<Listed> => useFree<Listed>('/api/models');

/** A field that suggests the priced models as one types. */
export function ModelField({ label, name, value }: { label: string; name: string; value?: string }): JSX.Element {
  return (
    <label>
      {label}
      <input name={name} list="models" required={value !== undefined} defaultValue={value} />
    </label>
  );
}

export function ModelList({ of }: { of: Listed | undefined }): JSX.Element {
  return (
    <datalist id="models">
      {of?.providers.flatMap(({ models }) => models.map(({ id }) => <option key={id} value={id} />))}
    </datalist>
  );
}

interface Column {
  name: string;
  show?(value: number): string;
}

/** Unknown values stand last in either order. */
function Sorted({
  columns,
  rows,
  search,
  first,
}: {
  columns: Column[];
  rows: Value[][];
  search: string;
  first: number;
}): JSX.Element {
  const [{ column, isDescending }, setOrder] = useState({ column: first, isDescending: first > 0 });
  const words = search.toLowerCase().split(/\s+/);
  const found = rows
    .filter((row) => words.every((word) => row.join(' ').toLowerCase().includes(word)))
    .sort(({ [column]: a }, { [column]: b }) => {
      if (a == null || b == null) return Number(a == null) - Number(b == null);
      return (isDescending ? -1 : 1) * (typeof a === 'number' ? a - Number(b) : a.localeCompare(String(b)));
    });
  const onSort = (clicked: number): void =>
    setOrder({ column: clicked, isDescending: clicked === column && !isDescending });
  return (
    <>
      <p class="soft" role="status">
        {found.length > MOST_SHOWN ? `The first ${MOST_SHOWN} of ${whole(found.length)}` : `${found.length} found`}.
        Prices are per million tokens.
      </p>
      <Table
        head={columns.map(({ name }) => name)}
        sorting={{ column, isDescending, onSort }}
        rows={found
          .slice(0, MOST_SHOWN)
          .map((row) =>
            row.map((value, place) => (typeof value === 'number' ? (columns[place]?.show ?? whole)(value) : value)),
          )}
      />
    </>
  );
}

const PRICES: Column[] = [{ name: 'Input', show: usd }, { name: 'Output', show: usd }, { name: 'Context' }];

export function Models(): JSX.Element {
  const listed = useModels();
  const [search, setSearch] = useState('');
  const [hosted, run, clear] = useTask<Paid<typeof listDeployments>>('deployments');
  const models = listed.value?.providers.flatMap(({ name, models: own }) =>
    own.map((model) => ({ ...model, maker: name })),
  );
  return (
    <>
      <Form
        action={`List its deployments (${usePrice(DEPLOYMENTS)})`}
        needsToken
        isBusy={hosted.isBusy}
        onFields={(fields) => run(() => askWithToken(`${DEPLOYMENTS}?${new URLSearchParams(fields)}`))}
      >
        <ModelField label="Model" name="model" value="" />
      </Form>
      <ModelList of={listed.value} />
      <label>
        Search the table
        <input type="search" onInput={(event) => setSearch(event.currentTarget.value)} />
      </label>
      <Progress of={listed.value ? hosted : listed} />
      <Stale of={hosted.value} />
      {hosted.value && (
        <>
          <button class="plain" onClick={clear}>
            Back to all models
          </button>
          <Sorted
            columns={[{ name: 'Deployment' }, { name: 'Region' }, ...PRICES, { name: 'Shuts down' }]}
            rows={hosted.value.deployments.map(({ id, region, rates, limits, retirement }) => [
              id,
              region,
              rates?.input,
              rates?.output,
              limits.context,
              retirement?.sunset_date,
            ])}
            search={search}
            first={0}
          />
          <Charge billing={hosted.value.billing} />
        </>
      )}
      {models && !hosted.value && (
        <Sorted
          columns={[
            { name: 'Model' },
            { name: 'Maker' },
            ...PRICES,
            { name: 'Index', show: (index) => index.toFixed(1) },
            { name: 'Shuts down' },
          ]}
          rows={models.map((model) => [
            model.id,
            model.maker,
            model.inputPrice,
            model.outputPrice,
            model.contextWindow,
            model.intelligence,
            model.deprecation.sunset_date,
          ])}
          search={search}
          first={5}
        />
      )}
    </>
  );
}
