import type { ResponseOf } from '@fairfeed/contracts';
import type { listChildTokens } from '@fairfeed/contracts/payments';
import type { JSX } from 'preact';
import { askWithToken, token, useLoaded, useTask } from '../api';
import { Field, Form, Progress, Table } from '../parts';
import { whole } from '../words';

const PATH = '/api/payment/tokens';

export function ChildTokens(): JSX.Element {
  const [change, run] = useTask<{ token?: string }>(`child-tokens ${token.value}`);
  const listed = useLoaded(() => askWithToken<ResponseOf<typeof listChildTokens>>(PATH), [change.value]);
  const end = (id: string, label: string): void => {
    if (confirm(`End the token "${label}"?`)) run(() => askWithToken(`${PATH}/${id}`, { method: 'DELETE' }));
  };
  return (
    <>
      <h3>Child tokens</h3>
      <p class="soft">A child token spends this account's credits, up to its own budget.</p>
      {Boolean(listed.value?.tokens.length) && (
        <Table
          head={['For', 'Budget', 'Spent', 'State']}
          rows={(listed.value?.tokens ?? []).map(({ id, label, budget, spent, state }) => [
            label,
            whole(budget),
            whole(spent),
            <>
              {state}{' '}
              {state === 'active' && (
                <button class="plain" aria-label={`End ${label}`} onClick={() => end(id, label)}>
                  End
                </button>
              )}
            </>,
          ])}
        />
      )}
      <Form
        action="Make one"
        isBusy={change.isBusy}
        onFields={(fields) => run(() => askWithToken(PATH, { method: 'POST', body: JSON.stringify(fields) }))}
      >
        <Field label="Whom it is for" name="label" />
        <Field label="Budget in credits" name="budget" />
      </Form>
      {change.value?.token && (
        <p class="card">
          Copy it now, since it is shown only once: <code>{change.value.token}</code>
        </p>
      )}
      <Progress of={change.error ? change : listed} />
    </>
  );
}
