import { slackBody } from './slack';

test("an upstream's text makes no mention, link, markup or line of its own", () => {
  const match = { type: 'status', name: '<!channel>\n*A* & <https://x.example|b>', from: 'operational', to: 'down' };
  expect(JSON.parse(slackBody({ watch_id: 'wat_1', spec: { type: 'status' }, match } as any))).toMatchObject({
    text: 'Fairfeed watch wat_1\n&lt;!channel&gt; *A* &amp; &lt;https://x.example|b&gt; went from operational to down.',
    mrkdwn: false,
  });
});
