import type { ResponseOf } from '@fairfeed/contracts';
import type { freshnessReport } from '@fairfeed/contracts/discovery';
import type { JSX } from 'preact';
import { useFree } from '../api';
import { Progress, Table } from '../parts';
import { ago } from '../words';

const TONES = { failing: 'bad', stale: 'bad', paused: 'warn', loading: 'warn', ok: 'good', off: 'unknown' };

export function Freshness(): JSX.Element {
  const report = useFree<ResponseOf<typeof freshnessReport>>('/api/freshness', 30_000);
  if (!report.value) return <Progress of={report} />;
  const { endpoints, sources } = report.value;
  const free = endpoints.filter(({ fresh }) => !fresh);
  const order = Object.keys(TONES);
  return (
    <>
      <p>
        {endpoints.length - free.length} of {endpoints.length} paid routes have fresh data.{' '}
        {free.length > 0 && 'The others are free until they do.'}
      </p>
      {free.length > 0 && (
        <Table
          head={['Free for now', 'Data from']}
          rows={free.map(({ endpoint, as_of }) => [<code key="path">{endpoint}</code>, ago(as_of)])}
        />
      )}
      <h3>Sources</h3>
      <Table
        head={['Source', 'State', 'Data from']}
        rows={sources
          .toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state))
          .map(({ id, license, state, as_of }) => [
            <>
              {id}
              <div class="soft">Licence: {license}</div>
            </>,
            <strong key="state" class={TONES[state]}>
              {state}
            </strong>,
            ago(as_of),
          ])}
      />
    </>
  );
}
