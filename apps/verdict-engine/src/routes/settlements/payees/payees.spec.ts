import { judgePayee } from './judge-payee';
import { imitatedBy } from './lookalike-domains';

const NOW = new Date('2026-06-01T12:00:00Z');
const [WALLET, OTHER] = ['0xaa', '0xbb'];
const registered = (day, expires_at = null) => ({ state: 'registered', registered_at: `${day}T00:00:00Z`, expires_at });
const manifest = (...wallets) => ({ state: 'read', wallets });
const paidTo = (wallet, payers = ['0x1', '0x2', '0x3']) =>
  ['05-30', '05-10', '04-01'].map((day, index) => ({ wallet, payer: payers[index], at: `2026-${day}T00:00:00Z` }));
const sound = {
  address: WALLET,
  host: 'sample-shop.example',
  manifest: manifest(WALLET),
  registration: registered('2020-01-01'),
  sanctioned: [],
  isListFresh: true,
  trackedDomains: [],
  paid: [],
};

test.each([
  ['an old domain that names the wallet', {}, 'GO'],
  ['a sanctioned wallet, even by an old list', { sanctioned: [WALLET], isListFresh: false }, 'BLOCK'],
  [
    'a domain, one of whose wallets is sanctioned',
    { address: undefined, manifest: manifest(WALLET, OTHER), sanctioned: [OTHER] },
    'BLOCK',
  ],
  ['a clean wallet beside a sanctioned one', { manifest: manifest(WALLET, OTHER), sanctioned: [OTHER] }, 'REVIEW'],
  ['a wallet that the manifest does not name', { manifest: manifest(OTHER) }, 'REVIEW'],
  ['a domain of 89 days', { registration: registered('2026-03-04') }, 'REVIEW'],
  ['a domain of 90 days', { registration: registered('2026-03-03') }, 'GO'],
  ['a lapsed domain', { registration: registered('2020-01-01', '2026-05-01T00:00:00Z') }, 'REVIEW'],
  ['an unregistered domain', { registration: { state: 'unregistered', registered_at: null } }, 'REVIEW'],
  ['a look-alike', { host: '0penai.example' }, 'REVIEW'],
  ['a name in another script', { host: 'xn--80ak6aa92e.example' }, 'REVIEW'],
  ['an old sanctions list', { isListFresh: false }, 'UNKNOWN'],
  ['a manifest that could not be read', { manifest: undefined }, 'UNKNOWN'],
  ['a manifest without wallets', { manifest: manifest() }, 'UNKNOWN'],
  ['a wallet of no known domain', { host: undefined, manifest: undefined, registration: undefined }, 'UNKNOWN'],
  ['a tenant of a platform', { registration: 'shared' }, 'UNKNOWN'],
  ['a tenant that three wallets have paid for two months', { registration: 'shared', paid: paidTo(WALLET) }, 'GO'],
  ['one whose earlier wallet was paid', { registration: 'shared', paid: paidTo(OTHER) }, 'UNKNOWN'],
  [
    'one that paid itself',
    { registration: 'shared', manifest: manifest(WALLET, OTHER), paid: paidTo(WALLET, ['0x1', '0x2', OTHER]) },
    'UNKNOWN',
  ],
])('%s', (_name, facts, verdict) => {
  expect(judgePayee({ ...sound, ...facts } as any, NOW).verdict).toBe(verdict);
});

test.each([
  ['opneai.com', 'openai.com'],
  ['openai.xyz', 'openai.com'],
  ['pay.c0inbase-wallet.net', 'coinbase.com'],
  ['anthropic.com.billing.example', 'anthropic.com'],
  ['arnazon.com', 'amazon.com'],
  ['openai.vercel.app', 'openai.com'],
  ['sample-deal.example', 'sample-deals.example'],
  ['api.openai.com', undefined],
  ['claude.com', undefined],
  ['api.sample-deals.example', undefined],
  ['someone.github.io', undefined],
  ['pinstriped.example', undefined],
])('%s could be taken for %s', (host, imitated) => {
  expect(imitatedBy(host, ['sample-deals.example'])).toBe(imitated);
});
