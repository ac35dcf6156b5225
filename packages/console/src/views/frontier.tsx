import type { priceFrontier } from '@fairfeed/contracts/models';
import type { JSX } from 'preact';
import { askWithToken, useTask, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import { Chart, stepped, themed } from '../chart';
import { Charge, Choice, Form, Progress, Stale, Table } from '../parts';
import { usd } from '../words';

type Answer = Paid<typeof priceFrontier>;

const PATH = '/api/premium/models/frontier';
const TASKS: Answer['task'][] = ['general', 'code', 'reasoning', 'creative'];

function Plot({ frontier, dominated, why, billing }: Answer): JSX.Element {
  const models = [...frontier, ...dominated].sort((a, b) => a.blended_price - b.blended_price);
  const capabilities = (onFrontier: boolean): (number | null)[] =>
    models.map((model) => (frontier.includes(model) === onFrontier ? model.capability : null));
  return (
    <>
      <p>{why}</p>
      <Chart
        label="Capability against price, with the frontier as a line"
        data={[models.map((model) => model.blended_price), capabilities(true), capabilities(false)]}
        series={[
          {
            label: 'Model',
            value: (_plot, _price, _series, index) => (index === null ? '' : (models[index]?.name ?? '')),
          },
          {
            label: 'Frontier',
            stroke: themed('accent'),
            width: 2,
            paths: stepped,
            spanGaps: true,
            points: { show: true, size: 9, fill: themed('accent') },
          },
          {
            label: 'Beaten',
            stroke: themed('soft'),
            paths: () => null,
            points: { show: true, size: 6, fill: themed('soft') },
          },
        ]}
        scales={{ x: { time: false, distr: 3, range: (_, min, max) => [min / 1.5, max * 1.5] } }}
        axes={[{ label: 'USD per million tokens, blended' }, { label: 'Capability' }]}
      />
      <Table
        head={['Model', 'Capability', 'Blended price', 'Standing']}
        rows={[...frontier, ...dominated].map((model) => [
          model.name,
          model.capability,
          usd(model.blended_price),
          frontier.includes(model) ? 'On the frontier' : 'Beaten',
        ])}
      />
      <Charge billing={billing} />
    </>
  );
}

export function Frontier(): JSX.Element {
  const [answer, run] = useTask<Answer>('frontier');
  return (
    <>
      <p class="soft">The models that no other beats on both capability and price.</p>
      <Form
        action={`Show (${usePrice(PATH)})`}
        needsToken
        isBusy={answer.isBusy}
        onFields={(fields) => run(() => askWithToken(`${PATH}?${new URLSearchParams(fields)}`))}
      >
        <Choice label="Task" name="task" options={TASKS} />
      </Form>
      <Progress of={answer} />
      <Stale of={answer.value} />
      {answer.value && <Plot {...answer.value} />}
    </>
  );
}
