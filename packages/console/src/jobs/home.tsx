import type { ResponseOf } from '@fairfeed/contracts';
import type { paymentInfo } from '@fairfeed/contracts/payments';
import type { JSX } from 'preact';
import { useFree } from '../api';
import { usePrice } from '../catalog-prices';
import { GetToken } from '../account/get-token';
import { usd } from '../words';

const JOBS = [
  {
    view: 'choose',
    path: '/api/premium/models/choose',
    question: 'What should I run this on?',
    answer: 'Describe a workload. Get the deployment, its monthly bill, fallbacks and a gateway config.',
  },
  {
    view: 'bill',
    path: '/api/premium/cost/usage',
    question: 'What did my calls cost?',
    answer: 'Drop in a usage log. See the bill by day and deployment, and what you could have saved.',
  },
  {
    view: 'gate',
    path: '/api/premium/stack-check',
    question: 'Is this safe to ship?',
    answer: 'Drop in lockfiles and a gateway config. Find malware, flaws and models that are shutting down.',
  },
];

function Job({ view, path, question, answer }: (typeof JOBS)[number]): JSX.Element {
  return (
    <li class="card">
      <h3>
        <a href={`#${view}`}>{question}</a>
      </h3>
      <p>{answer}</p>
      <p class="soft">{usePrice(path)}</p>
    </li>
  );
}

export function Home(): JSX.Element {
  const pricing = useFree<ResponseOf<typeof paymentInfo>>('/api/payment/info').value?.pricing;
  return (
    <>
      <ul class="cards">
        {JOBS.map((job) => (
          <Job key={job.view} {...job} />
        ))}
      </ul>
      <GetToken />
      <h3>What it costs</h3>
      <p>
        {pricing && `A credit costs ${usd(1 / pricing.credits_per_usd)}, and less in bulk. `}You pay in USDC on Base,
        with no sign-up. Any wallet can take a free trial.
      </p>
      <h3>Why you can trust it</h3>
      <p>
        An answer that fails, is stale or is empty costs nothing. Every answer names its sources and carries a signed
        receipt, which you can <a href="#receipts">check yourself</a>. A gate that does not know never says GO.
      </p>
    </>
  );
}
