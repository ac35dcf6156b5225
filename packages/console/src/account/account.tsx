import type { ResponseOf } from '@fairfeed/contracts';
import type { accountUsage, readSpendCap } from '@fairfeed/contracts/payments';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askWithToken, token, useLoaded, useTask } from '../api';
import { useKept } from '../kept';
import { Field, Form, Progress, Table, TokenField } from '../parts';
import { whole } from '../words';
import { Buying } from './buying';
import { ChildTokens } from './child-tokens';
import { GetToken } from './get-token';
import { Watches } from './watches';

const CAP = '/api/payment/spend-cap';

function SpendCap(): JSX.Element {
  const [change, run] = useTask('spend-cap');
  const cap = useLoaded(() => askWithToken<ResponseOf<typeof readSpendCap>>(CAP), [change.value]);
  const { daily_cap, daily_spent } = cap.value ?? {};
  return (
    <>
      <h3>Spend cap</h3>
      {cap.value && (
        <p>
          Spent today: {daily_spent}.{' '}
          {daily_cap === null ? 'There is no cap.' : `The cap is ${whole(daily_cap)} a day.`}
        </p>
      )}
      <Form
        action="Set the cap"
        isBusy={change.isBusy}
        onFields={({ daily_cap: typed }) =>
          run(() => askWithToken(CAP, { method: 'POST', body: JSON.stringify({ daily_cap: typed ?? null }) }))
        }
      >
        <Field label="Credits a day, or empty for no cap" name="daily_cap" />
      </Form>
      <Progress of={change.error ? change : cap} />
    </>
  );
}

function Holdings(): JSX.Element {
  const usage = useLoaded(() => askWithToken<ResponseOf<typeof accountUsage>>('/api/payment/usage?limit=1'), []);
  if (!usage.value) return <Progress of={usage} />;
  const { token_balance, total_calls, no_charge_calls, by_endpoint } = usage.value;
  return (
    <>
      <p class="card">
        Balance: <strong>{whole(token_balance)} credits</strong>. Calls charged: {whole(total_calls)}. Calls that were
        free: {whole(no_charge_calls)}.
      </p>
      {total_calls > 0 && (
        <Table
          head={['Route', 'Calls', 'Credits']}
          rows={Object.entries(by_endpoint).map(([path, { calls, credits }]) => [
            <code key="path">{path}</code>,
            whole(calls),
            whole(credits),
          ])}
        />
      )}
      <SpendCap />
      <ChildTokens />
      <Watches />
    </>
  );
}

export function Account(): JSX.Element {
  const bearer = useKept(token);
  const [purchases, setPurchases] = useState(0);
  return (
    <>
      <p class="soft">Your token is your account. This tab forgets it when it closes, so keep a copy.</p>
      <TokenField />
      <GetToken />
      {bearer && (
        <>
          <details>
            <summary>Show the token</summary>
            <code>{bearer}</code>
          </details>
          <Holdings key={`${bearer} ${purchases}`} />
        </>
      )}
      <Buying onChange={() => setPurchases((count) => count + 1)} />
    </>
  );
}
