import { dayOf, daysBetween, type Findings } from '@fairfeed/contracts';
import type { counterpartyVerdict, PayeeCheck } from '@fairfeed/contracts/settlements';
import { unique } from '../../../answering';
import type { PayeeFacts } from './load-payee';
import { imitatedBy } from './lookalike-domains';

type Judged = Findings<typeof counterpartyVerdict>;
type Outcome = [result: PayeeCheck['result'], detail: string];

const ESTABLISHED = { domainDays: 90, payers: 3, paidOverDays: 30 };
const WALLETS_LISTED = 20;
const NO_DOMAIN: Outcome = ['unknown', 'No tracked publisher names this wallet. Give the domain that asks to be paid.'];
const NOT_MEASURED = [
  'Whether the seller delivers. An old domain can be sold, and a seller can pay itself.',
  "Sanctions are OFAC's listed addresses alone, not their owners' other wallets.",
];

const payeesOf = ({ address, manifest }: PayeeFacts): string[] => (address ? [address] : (manifest?.wallets ?? []));

function checkSanctions(facts: PayeeFacts): Outcome {
  const payees = payeesOf(facts);
  const listed = facts.sanctioned.find((wallet) => payees.includes(wallet));
  if (listed) return ['fail', `${listed} is on OFAC's sanctions list.`];
  if (facts.sanctioned.length)
    return ['warn', `The manifest also names ${facts.sanctioned[0]}, which is on OFAC's sanctions list.`];
  if (!payees.length) return ['unknown', 'No wallet is known to screen. Give the address that you are asked to pay.'];
  if (!facts.isListFresh) return ['unknown', 'The sanctions list is out of date.'];
  return ['pass', "No wallet to be paid is on OFAC's sanctions list."];
}

function checkManifest({ address, host, manifest }: PayeeFacts): Outcome {
  if (!host) return NO_DOMAIN;
  if (manifest?.state === 'absent') return ['unknown', `${host} has no x402 manifest, so nothing ties a wallet to it.`];
  if (manifest?.state !== 'read') return ['unknown', `The x402 manifest of ${host} could not be read.`];
  if (!manifest.wallets.length) return ['unknown', `The x402 manifest of ${host} names no EVM wallet.`];
  if (!address) return ['pass', `The x402 manifest of ${host} names its wallets. Pay no other.`];
  return manifest.wallets.includes(address)
    ? ['pass', `The x402 manifest of ${host} names this wallet.`]
    : ['warn', `The x402 manifest of ${host} names other wallets, and not this one.`];
}

function checkName(host: string | undefined, resembles: string | undefined): Outcome {
  if (!host) return NO_DOMAIN;
  if (resembles) return ['warn', `${host} could be taken for ${resembles}, and may not have the same owner.`];
  if (/(^|\.)xn--/.test(host))
    return ['warn', `${host} is written with letters outside ASCII, which can imitate others.`];
  return ['pass', 'It resembles none of the well-known names that are compared.'];
}

function checkAge({ host, registration }: PayeeFacts, now: Date): Outcome {
  if (!host) return NO_DOMAIN;
  if (registration === 'shared')
    return ['unknown', 'It is a name on a shared platform, whose age says nothing of the tenant.'];
  if (!registration) return ['unknown', "The domain's registry could not be asked."];
  const { state, registered_at, expires_at } = registration;
  if (state === 'unregistered') return ['warn', 'Its registry knows no such domain.'];
  if (expires_at && new Date(expires_at) < now)
    return ['warn', `The domain's registration ran out on ${dayOf(expires_at)}.`];
  if (!registered_at) return ['unknown', "The domain's registry gives no date by RDAP."];
  const days = daysBetween(dayOf(registered_at), dayOf(now));
  return days < ESTABLISHED.domainDays
    ? ['warn', `The domain was registered on ${dayOf(registered_at)}, under ${ESTABLISHED.domainDays} days ago.`]
    : ['pass', `The domain has been registered since ${dayOf(registered_at)}.`];
}

/** Only what the very wallets to be paid have received counts, and not from each other. */
function historyOf(facts: PayeeFacts): Judged['settlements'] {
  const [payees, own] = [new Set(payeesOf(facts)), new Set(facts.manifest?.wallets)];
  const paid = facts.paid.filter(({ wallet, payer }) => payees.has(wallet) && !own.has(payer));
  const [last, first] = [paid[0], paid.at(-1)];
  if (!last || !first) return null;
  return {
    count: paid.length,
    distinct_payers: unique(paid.map(({ payer }) => payer)).length,
    first_at: first.at,
    last_at: last.at,
  };
}

function checkHistory(history: Judged['settlements']): Outcome {
  if (!history) return ['unknown', 'No payment to it is in the index, which follows only the tracked publishers.'];
  const [from, to] = [dayOf(history.first_at), dayOf(history.last_at)];
  const seen = `From ${from} to ${to} it was paid by ${history.distinct_payers === 1 ? 'one wallet' : `${history.distinct_payers} wallets`}`;
  return history.distinct_payers >= ESTABLISHED.payers && daysBetween(from, to) >= ESTABLISHED.paidOverDays
    ? ['pass', `${seen}.`]
    : ['unknown', `${seen}, which is too little to go by.`];
}

function conclude(checks: readonly PayeeCheck[]): Pick<Judged, 'verdict' | 'why'> {
  const having = (wanted: PayeeCheck['result'], ...names: PayeeCheck['check'][]): PayeeCheck[] =>
    checks.filter(({ check, result }) => result === wanted && (!names.length || names.includes(check)));
  const inWords = (some: readonly PayeeCheck[]): string => unique(some.map(({ detail }) => detail)).join(' ');
  if (having('fail').length) return { verdict: 'BLOCK', why: inWords(having('fail')) };
  if (having('warn').length) return { verdict: 'REVIEW', why: inWords(having('warn')) };
  const isEstablished = having('pass', 'domain_age', 'settlements').length > 0;
  const lacking = [
    ...having('unknown', 'sanctions', 'manifest'),
    ...(isEstablished ? [] : having('unknown', 'domain_age')),
  ];
  if (lacking.length) return { verdict: 'UNKNOWN', why: inWords(lacking) };
  return { verdict: 'GO', why: inWords(having('pass', 'manifest', 'domain_age', 'settlements')) };
}

export function judgePayee(facts: PayeeFacts, now: Date): Judged {
  const { address = null, host, manifest, registration } = facts;
  const resembles = host && imitatedBy(host, facts.trackedDomains);
  const history = historyOf(facts);
  const outcomes: [PayeeCheck['check'], Outcome][] = [
    ['sanctions', checkSanctions(facts)],
    ['manifest', checkManifest(facts)],
    ['lookalike', checkName(host, resembles)],
    ['domain_age', checkAge(facts, now)],
    ['settlements', checkHistory(history)],
  ];
  const checks = outcomes.map(([check, [result, detail]]) => ({ check, result, detail }));
  return {
    ...conclude(checks),
    address,
    domain: host ?? null,
    checks,
    manifest_wallets: manifest?.wallets.slice(0, WALLETS_LISTED) ?? [],
    registered_at: typeof registration === 'object' ? registration.registered_at : null,
    resembles: resembles ?? null,
    settlements: history,
    not_measured: NOT_MEASURED,
  };
}
