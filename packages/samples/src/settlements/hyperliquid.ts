import type { Sample, SampleAnswer } from '../sample';

// Every invented token stood at 100 a day ago, so that no price can be taken for a real one.
const MARKETS = [
  ['TAO', '108', '-0.00001'],
  ['FET', '96', '-0.00002'],
  ['RENDER', '100.5', '0.00005'],
  ['WLD', '102', '0.0000125'],
] as const;

const STAND_INS: SampleAnswer[] = [
  {
    url: 'https://api.hyperliquid.xyz/info',
    body: [
      { universe: MARKETS.map(([name]) => ({ name })) },
      MARKETS.map(([, markPx, funding]) => ({ markPx, midPx: markPx, prevDayPx: '100', funding })),
    ],
  },
];

export const hyperliquid: Sample = (_, cast) => cast(STAND_INS, []);
