import type { usageCost } from '@fairfeed/contracts/deployments';
import type { JSX } from 'preact';
import { askWithToken, useTask, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import { Charge, Field, Form, Notes, Progress, Stale, Table } from '../parts';
import { usd, whole } from '../words';

type Answer = Paid<typeof usageCost>;

const PATH = '/api/premium/cost/usage';
const MOST_LISTED = 10;

async function price(file: File, defaults: Record<string, string>): Promise<Answer> {
  const { batchesOf } = await import('../client');
  const { batches, unreadable } = batchesOf(await file.text());
  const [batch, more] = batches;
  if (!batch) throw new Error(`${file.name} holds no recorded call. ${unreadable[0]?.reason ?? 'It is empty.'}`);
  if (more) throw new Error('This log is too long for one call. The command fairfeed-client cost prices any length.');
  const request = { method: 'POST', body: batch.lines.join('\n') };
  const answer = await askWithToken<Answer>(`${PATH}?${new URLSearchParams(defaults)}`, request);
  const refused = answer.unpriced.map(({ index, reason }) => ({ index: batch.indexes[index] ?? index, reason }));
  return { ...answer, unpriced: [...unreadable, ...refused].sort((a, b) => a.index - b.index) };
}

function Priced({ total_usd, counts, by_day, by_deployment, unpriced, savings, billing }: Answer): JSX.Element {
  return (
    <>
      <p class="card">
        <strong>{usd(total_usd)}</strong> for {whole(counts.priced)} priced {counts.priced === 1 ? 'call' : 'calls'}.
      </p>
      <Table
        head={['Day', 'Deployment', 'Calls', 'Tokens in', 'Tokens out', 'Cost']}
        rows={by_day.flatMap(({ day, deployments }) =>
          deployments.map(({ id, calls, input_tokens, output_tokens, cost_usd, incomplete }) => [
            day,
            id,
            ...[calls, input_tokens, output_tokens].map(whole),
            `${usd(cost_usd)}${incomplete ? ' (not exact)' : ''}`,
          ]),
        )}
      />
      <Notes
        heading="You could have saved, each on its own"
        notes={savings
          .slice(0, MOST_LISTED)
          .map(({ deployment, saved_usd, why }) => `${usd(saved_usd)} on ${deployment}. ${why}`)}
      />
      <Notes
        heading="Why some costs are not exact"
        notes={by_deployment.flatMap(({ deployment, incomplete, not_measured }) =>
          incomplete ? not_measured.map((note) => `${deployment.id}: ${note}`) : [],
        )}
      />
      <Notes
        heading={`Not priced, and not in the total (${whole(unpriced.length)})`}
        notes={unpriced.slice(0, MOST_LISTED).map(({ index, reason }) => `Entry ${index + 1}: ${reason}`)}
      />
      <Charge billing={billing} />
    </>
  );
}

export function Bill(): JSX.Element {
  const [answer, run] = useTask<Answer>('bill');
  return (
    <>
      <p class="soft">
        Give JSON Lines or a JSON array of your providers' responses. The file is read in your browser, and only each
        call's model, usage, host and time are sent.
      </p>
      <Form
        action={`Price (${usePrice(PATH)})`}
        needsToken
        isBusy={answer.isBusy}
        onFields={(fields, [file]) => run(() => price(file as File, fields))}
      >
        <label class="wide">
          Drop or pick a usage log
          <input type="file" name="log" required />
        </label>
        <Field label="Host, for calls that name none" name="host" hint="azure" />
      </Form>
      <Progress of={answer} />
      <Stale of={answer.value} />
      {answer.value && <Priced {...answer.value} />}
    </>
  );
}
