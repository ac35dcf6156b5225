import type { pricingSeries } from '@fairfeed/contracts/models';
import type { JSX } from 'preact';
import { askWithToken, useTask, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import { Chart, stepped, themed } from '../chart';
import { Charge, Form, Notes, Progress, Stale, Table } from '../parts';
import { usd } from '../words';
import { ModelField, ModelList, useModels } from './models';

type Series = Paid<typeof pricingSeries>;

interface Compared {
  series: Series[];
  refusals: string[];
}

const PATH = '/api/premium/history/pricing/series';
const TONES = ['accent', 'warn', 'good'];
const DAY_SECONDS = 86_400;
const seconds = (date: string): number => Date.parse(date) / 1000;
const dayOf = (time: number): string => new Date(time * 1000).toISOString().slice(0, 10);

/** One model's refusal must not lose the others' answers, which are paid for. */
async function compare({ first, second, third, ...range }: Record<string, string>): Promise<Compared> {
  const compared: Compared = { series: [], refusals: [] };
  for (const model of new Set([first, second, third].flatMap((each) => each?.trim() || []))) {
    await askWithToken<Series>(`${PATH}?${new URLSearchParams({ model, ...range })}`).then(
      (series) => compared.series.push(series),
      (error: Error) => compared.refusals.push(`${model}: ${error.message}`),
    );
  }
  return compared;
}

function History({ series }: { series: [Series, ...Series[]] }): JSX.Element {
  const [{ range }] = series;
  const days = [...new Set(series.flatMap(({ points }) => points.map(({ date }) => date)))].sort();
  const lines = series.flatMap(({ model, points }, place) =>
    (['input', 'output'] as const).map((side) => ({
      values: days.map((day) => points.find(({ date }) => date === day)?.[side] ?? null),
      style: {
        label: `${model} ${side}`,
        stroke: themed(TONES[place] ?? 'soft'),
        dash: side === 'output' ? [6, 4] : undefined,
        width: 2,
        paths: stepped,
        spanGaps: true,
        points: { show: true, size: 5, fill: themed(TONES[place] ?? 'soft') },
      },
    })),
  );
  const changes = series.flatMap(({ model, points }) =>
    points
      .filter(({ input, output }, index) => input !== points[index - 1]?.input || output !== points[index - 1]?.output)
      .map(({ date, input, output }) => [model, date, usd(input), usd(output)]),
  );
  if (!days.length) return <p>No price was captured on these days.</p>;
  return (
    <>
      <h3>
        {range.from} to {range.to}
      </h3>
      <Chart
        label={`Input and output prices of ${series.map(({ model }) => model).join(', ')}`}
        data={[days.map(seconds), ...lines.map(({ values }) => values)]}
        series={[{ label: 'Day', value: (_, time) => (time ? dayOf(time) : '') }, ...lines.map(({ style }) => style)]}
        scales={{
          x: { range: [seconds(range.from) - DAY_SECONDS, seconds(range.to) + DAY_SECONDS] },
          y: { range: (_, _min, max) => [0, max * 1.15] },
        }}
        axes={[
          {
            values: (_, times) => times.map((time) => dayOf(time).slice(5)),
            incrs: [1, 2, 7, 14, 28].map((count) => count * DAY_SECONDS),
          },
          { label: 'USD per million tokens' },
        ]}
      />
      <p class="soft">
        Output prices are dashed. Each dot is a day with a capture, and a change happened after the dot before it.
      </p>
      <Table head={['Model', 'Captured on', 'Input', 'Output']} rows={changes} />
    </>
  );
}

export function Prices(): JSX.Element {
  const [compared, run] = useTask<Compared>('prices');
  const { series: [first, ...others] = [], refusals = [] } = compared.value ?? {};
  return (
    <>
      <p class="soft">Up to three models' prices on each day of up to 90. With no dates, the last 30 days.</p>
      <Form
        action={`Show (${usePrice(PATH)} a model)`}
        needsToken
        isBusy={compared.isBusy}
        onFields={(fields) => run(() => compare(fields))}
      >
        <ModelField label="Model" name="first" value="gpt-4o" />
        <ModelField label="Compare with" name="second" />
        <ModelField label="And with" name="third" />
        <label>
          From
          <input name="from" type="date" />
        </label>
        <label>
          To
          <input name="to" type="date" />
        </label>
      </Form>
      <ModelList of={useModels().value} />
      <Progress of={compared} />
      <Notes heading="Not shown" notes={refusals} />
      <Stale of={compared.value?.series.find(({ stale }) => stale)} />
      {first && <History series={[first, ...others]} />}
      {compared.value?.series.map(({ model, billing }) => (
        <Charge key={model} billing={billing} />
      ))}
    </>
  );
}
