import type { chooseModel } from '@fairfeed/contracts/choosing';
import type { JSX } from 'preact';
import { askWithToken, useTask, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import { Charge, Choice, Field, Form, Notes, Progress, Stale, Table } from '../parts';
import { usd, whole } from '../words';

type Answer = Paid<typeof chooseModel>;

const PATH = '/api/premium/models/choose';

function Config({ text }: { text: string }): JSX.Element {
  const [copied, copy] = useTask<string>('copy');
  return (
    <>
      <h3>The config</h3>
      <pre tabIndex={0}>{text}</pre>
      <button onClick={() => copy(async () => navigator.clipboard.writeText(text).then(() => text))}>
        {copied.value === text ? 'Copied' : 'Copy'}
      </button>
      <Progress of={copied} />
    </>
  );
}

function Chosen({ choice, fallbacks, why, config, not_measured, billing }: Answer): JSX.Element {
  return (
    <>
      <p class="card">{why}</p>
      {choice && (
        <Table
          head={['Role', 'Deployment', 'A month', 'Quality', 'Context']}
          rows={[choice, ...fallbacks].map(({ deployment, monthly_usd, quality, provisional, limits }, place) => [
            place ? 'Fallback' : 'Choice',
            deployment.id,
            usd(monthly_usd),
            `${quality.toFixed(2)}${provisional ? ' (provisional)' : ''}`,
            whole(limits.context),
          ])}
        />
      )}
      {config && <Config text={config} />}
      <Notes heading="Not measured" notes={not_measured} />
      <Charge billing={billing} />
    </>
  );
}

export function Choose(): JSX.Element {
  const [answer, run] = useTask<Answer>('choose');
  return (
    <>
      <p class="soft">Describe one typical request, and how many you make.</p>
      <Form
        action={`Choose (${usePrice(PATH)})`}
        needsToken
        isBusy={answer.isBusy}
        onFields={(fields) => run(() => askWithToken(`${PATH}?${new URLSearchParams(fields)}`))}
      >
        <Choice label="Task" name="task" options={['general', 'code', 'reasoning', 'creative']} />
        <Field label="Tokens in" name="input_tokens" value="8000" />
        <Field label="Tokens out" name="output_tokens" value="500" />
        <Field label="Requests a day" name="requests_per_day" value="2000" />
        <Field label="Share read from cache" name="cached_share" hint="0 to 1" />
        <Field label="Needs" name="needs" hint="tools, vision" />
        <Field label="Only these hosts" name="hosts" hint="bedrock, azure" />
        <Field label="Region" name="region" hint="eu" />
        <Choice label="Prefer" name="prefer" options={['balanced', 'quality', 'cost']} />
        <Choice label="Config for" name="format" options={['litellm', 'openrouter']} />
      </Form>
      <Progress of={answer} />
      <Stale of={answer.value} />
      {answer.value && <Chosen {...answer.value} />}
    </>
  );
}
