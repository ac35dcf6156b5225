// What the page sends, charges and claims.
import { readFileSync } from 'node:fs';
import { createWalletClient, hexToString, http } from 'viem';
import { eventually, samplesFleet } from '../harness';
import { describeInBrowser, launchBrowser } from './browser';

describeInBrowser('the page', () => {
  let fleet, browser, page;

  beforeAll(async () => {
    fleet = await samplesFleet();
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    page = await browser.newPage();
  });
  afterEach(() => page.close());

  const open = (view) => page.goto(`${fleet.baseUrl}/#${view}`);
  const button = (name) => page.getByRole('button', { name });
  const tab = (name) => page.getByRole('link', { name, exact: true }).click();

  async function openRoute(path) {
    await page.getByRole('searchbox').fill(path);
    await page.getByText('Best first').waitFor();
    // An earlier search's list stays for a moment, with its own open route and button.
    const route = page.locator('details.route').first();
    await route.locator('summary', { hasText: path }).first().click();
    await route.getByRole('button', { name: 'Call' }).waitFor();
  }

  async function requestFrom(pattern, action) {
    const [response] = await Promise.all([page.waitForResponse(pattern), action()]);
    return response.request().headers();
  }

  test('a double click is charged once, under a key, and the chart is still there after another tab', async () => {
    const before = await fleet.balance();
    await open('frontier');
    await page.getByLabel('Token').fill(fleet.token);

    const headers = await requestFrom('**/frontier?*', () => button('Show').dblclick({ delay: 150 }));
    await tab('Status');
    await tab('Frontier');
    await page.locator('canvas').waitFor();

    expect(headers['idempotency-key']).toMatch(/^[\d-]{16,}$/);
    expect(await fleet.balance()).toBe(before - 1);
  });

  test('the reference sends the token that it shows, and none where it shows none', async () => {
    await open('frontier');
    await page.getByLabel('Token').fill('svc_live_earlier');
    await tab('API');
    await openRoute('/api/payment/balance');
    await page.getByLabel('Token').fill(fleet.token);
    const shown = await requestFrom('**/balance*', () => button('Call').click());
    await openRoute('/api/payment/buy-credits');
    const hidden = await requestFrom('**/buy-credits*', () => button('Call').first().click());

    expect([shown.authorization, hidden.authorization]).toEqual([`Bearer ${fleet.token}`, undefined]);
  });

  test('revoking asks first', async () => {
    await open('api');
    await openRoute('/api/payment/revoke');
    await page.getByLabel('Token').fill(fleet.token);
    const asked = [];
    page.on('dialog', (dialog) => asked.push(dialog.message()) && dialog.dismiss());
    await button('Call').click();

    expect(asked).toEqual([expect.stringContaining('Revoke every token')]);
    expect((await fleet.get('/api/payment/balance')).status).toBe(200);
  });

  test('the reference answers a plain question, and its answer can be downloaded', async () => {
    await open('api');
    await page.getByRole('searchbox').fill('is openai down');
    await page.getByText('Best first').waitFor();
    await page.getByText('GET /api/status', { exact: true }).click();
    await button('Call').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);

    expect(JSON.parse(readFileSync(await download.path(), 'utf8')).services).toContainEqual(
      expect.objectContaining({ provider: 'openai' }),
    );
  });

  test('the checker says what a receipt covered, and forgets that once the text is edited', async () => {
    const { receipt, ...response } = (await fleet.get('/api/premium/models/frontier')).body;
    await open('receipts');
    const check = async (pasted) => {
      await page.getByRole('textbox').fill(JSON.stringify(pasted));
      await page.locator('.card').waitFor({ state: 'detached' });
      await button('Check').click();
      return page.locator('.card strong').innerText();
    };

    expect(await check({ receipt })).toBe('Valid. Paste the whole answer to check its content too.');
    expect(await check({ receipt, response })).toBe('Valid. The answer is the one that was signed.');
  });

  test('status refreshes while it is open', async () => {
    await page.clock.install();
    await open('status');
    await page.getByText('Cohere').waitFor();
    const status = (await fleet.get('/api/status')).body;
    const services = [{ ...status.services[0], name: 'Sample newcomer' }];
    await page.route('**/api/status', (route) => route.fulfill({ json: { ...status, services } }));
    await page.clock.fastForward(31_000);

    await eventually(async () => expect(await page.locator('.card a').allInnerTexts()).toEqual(['Sample newcomer']));
  });

  test('a paused source is shown as paused', async () => {
    await fleet.cli('pause', 'source', 'apis-guru', '--reason', 'A test');
    try {
      await open('freshness');
      expect(
        await page
          .getByRole('row', { name: /^apis-guru/ })
          .locator('strong')
          .innerText(),
      ).toBe('paused');
    } finally {
      await fleet.cli('resume', 'source', 'apis-guru');
    }
  });

  /** The shared fleet's data must stay fresh, so its real answer is aged on the way. */
  const amend = (pattern, change) =>
    page.route(pattern, async (route) => route.fulfill({ json: change(await (await route.fetch()).json()) }));

  test('a stale source stands first, and the routes that are free for it are named', async () => {
    await amend('**/api/freshness', ({ sources, endpoints }) => ({
      sources: sources.map((each) => ({ ...each, state: each.id === 'cisa-kev' ? 'stale' : 'ok' })),
      endpoints: endpoints.map((each) => ({ ...each, fresh: !each.endpoint.endsWith('/kev/full') })),
    }));
    await open('freshness');
    const firstRowOf = (name) => page.getByRole('group', { name }).locator('tbody tr').first();

    expect(await firstRowOf('Source, State').innerText()).toMatch(/^cisa-kev/);
    expect(await firstRowOf('Source, State').locator('.bad').innerText()).toBe('stale');
    expect(await firstRowOf('Free for now').innerText()).toContain('/api/premium/security/kev/full');
  });

  test('a stale choice says so above its config', async () => {
    await amend('**/models/choose?*', (answer) => ({ ...answer, stale: true }));
    await open('choose');
    await page.getByLabel('Token', { exact: true }).fill(fleet.token);
    await button(/^Choose/).click();
    await page.getByText('The config').waitFor();

    expect(await page.locator('main').innerText()).toMatch(/rests on stale data.+The config/s);
  });

  test('the gate says that a sandbox clears no real package', async () => {
    await open('gate');

    expect(await page.locator('main .warn').innerText()).toContain('cannot judge real packages');
  });

  test('a chart is drawn again in light colours when the theme turns dark', async () => {
    await open('frontier');
    await page.getByLabel('Token').fill(fleet.token);
    await page.keyboard.press('Enter');
    const colours = (): Promise<string[]> =>
      page.locator('canvas').evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const opaque = new Set();
        for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 255) opaque.add(data.slice(at, at + 3).join());
        return [...opaque];
      });
    // The frontier's line, and the labels and beaten models, as each theme colours them.
    const [onWhite, onBlack] = [
      ['21,88,192', '86,98,115'],
      ['130,178,255', '160,171,186'],
    ];
    await eventually(async () => expect(await colours()).toEqual(expect.arrayContaining(onWhite)));
    await page.emulateMedia({ colorScheme: 'dark' });

    await eventually(async () => expect(await colours()).toEqual(expect.arrayContaining(onBlack)));
    expect((await colours()).filter((colour) => [...onWhite, '0,0,0'].includes(colour))).toEqual([]);
  });

  test('one click gets a sandbox token', async () => {
    await open('account');
    await button('Get a free sandbox token').click();

    expect(await page.locator('.card strong').innerText()).toBe('25 credits');
  });

  test('a browser’s wallet pays, and a payment that was cut short is finished later', async () => {
    const { account, balance } = await fleet.wallet(5_000_000n);
    const chain = createWalletClient({ account, transport: http(fleet.stack.rpc_url) });
    let signs = false;
    await page.exposeFunction('askWallet', ({ method, params }) => {
      if (method === 'eth_requestAccounts') return [account.address];
      if (method === 'eth_sendTransaction')
        return chain.sendTransaction({ to: params[0].to, data: params[0].data, chain: null });
      if (method !== 'personal_sign') return chain.request({ method, params });
      return signs ? account.signMessage({ message: hexToString(params[0]) }) : Promise.reject(new Error('Declined'));
    });
    await page.addInitScript('window.ethereum = { request: (call) => window.askWallet(call) }');
    await open('account');
    await button('Pay with my wallet').click();
    await page.locator('[role=status].bad').waitFor();
    signs = true;
    await page.reload();
    await button('Finish the payment').click();

    // 50 for the dollar, and 50 as a welcome.
    expect(await page.locator('.card strong').innerText()).toBe('100 credits');
    expect(await balance()).toBe(4_000_000n);
  });
});
