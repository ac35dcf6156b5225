import type { Delivery, Watch } from '@fairfeed/contracts/watches';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askWithToken, useLoaded } from '../api';
import { Progress, Table } from '../parts';
import { ago } from '../words';

const PATH = '/api/premium/watches';

function Deliveries({ id }: { id: string }): JSX.Element {
  const listed = useLoaded(() => askWithToken<{ deliveries: Delivery[] }>(`${PATH}/${id}/deliveries`), [id]);
  if (!listed.value) return <Progress of={listed} />;
  if (!listed.value.deliveries.length) return <p>It has not fired.</p>;
  return (
    <Table
      head={['Fired', 'Delivery', 'Attempts', 'Last reply']}
      rows={listed.value.deliveries.map(({ fired_at, status, attempts, last_http_status, last_error }) => [
        ago(fired_at),
        status,
        attempts,
        last_http_status ?? last_error,
      ])}
    />
  );
}

function OneWatch({ id, spec, callback_url, status, expires_at }: Watch): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="route" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        A {spec.type} watch to <code>{callback_url}</code>: {status.replace('_', ' ')}, until {expires_at.slice(0, 10)}
      </summary>
      {isOpen && <Deliveries id={id} />}
    </details>
  );
}

export function Watches(): JSX.Element {
  const listed = useLoaded(() => askWithToken<{ watches: Watch[] }>(PATH), []);
  return (
    <>
      <h3>Watches</h3>
      {listed.value?.watches.length === 0 && <p class="soft">This account has none.</p>}
      {listed.value?.watches.map((watch) => (
        <OneWatch key={watch.id} {...watch} />
      ))}
      <Progress of={listed} />
    </>
  );
}
