import { join } from 'node:path';
import { samplesFleet } from '../harness';
import { describeInBrowser, launchBrowser, seriousViolations } from './browser';

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

describeInBrowser.each([
  ['desktop', 1100],
  ['phone', 375],
])('the page on a %s', (device, width) => {
  let fleet, browser, page;
  const faults = [];

  beforeAll(async () => {
    fleet = await samplesFleet();
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width, height: 760 } });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => !request.url().startsWith(fleet.baseUrl) && faults.push(request.url()));
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    const view = new URL(page.url()).hash.slice(1) || 'docs';
    if (process.env.SCREENSHOT_DIR)
      await page.screenshot({ path: join(process.env.SCREENSHOT_DIR, `${view}-${device}.png`) });
    expect(faults.splice(0)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
    expect(await seriousViolations(page)).toEqual([]);
  });

  async function openByKeyboard(tab) {
    await page.getByRole('link', { name: tab, exact: true }).press('Enter');
    await page.locator('h2:focus').waitFor();
  }

  test('upstream text is shown as text', async () => {
    const markup = '<img src=x onerror="document.title=1">';
    const status = (await fleet.get('/api/status')).body;
    await page.route(
      '**/api/status',
      (route) => route.fulfill({ json: { ...status, services: [{ ...status.services[0], name: markup }] } }),
      { times: 1 },
    );
    await page.goto(`${fleet.baseUrl}/#status`);

    await page.getByText(markup).waitFor();
    expect(await page.locator('img').count()).toBe(0);
  });

  test('status leads with what is down, over a bar of its uptime', async () => {
    await page.goto(`${fleet.baseUrl}/?again#status`);
    await page.getByText('% up over').first().waitFor();

    expect(await page.locator('.card').first().innerText()).toMatch(/Cohere\s+down/);
    expect(await page.locator('main').innerText()).not.toMatch(/\.\d\d+%/);
  });

  test.each(['Prices', 'Frontier'])('%s draws a chart for one credit', async (tab) => {
    const before = await fleet.balance();
    await openByKeyboard(tab);
    if (tab === 'Prices') await page.getByLabel('Model', { exact: true }).fill('sample-otter-5');
    await page.getByLabel('Token').fill(fleet.token);
    await page.keyboard.press('Enter');

    await page.locator('canvas').waitFor();
    expect(await page.locator('.scrolls tbody').innerText()).toContain(tab === 'Prices' ? 'sample-otter-5' : 'Beaten');
    expect(await fleet.balance()).toBe(before - 1);
  });

  test('the last receipt verifies in the browser, and not once its answer is changed', async () => {
    await openByKeyboard('Receipts');
    const box = page.getByRole('textbox');
    const signed = await box.inputValue();
    const check = async (text) => {
      await box.fill(text);
      await page.getByRole('button', { name: 'Check' }).press('Enter');
    };

    await check(signed.replace('"general"', '"code"'));
    await page.getByText('changed after it was signed').waitFor();
    await check(signed);
    expect(await page.locator('.card').innerText()).toContain('The answer is the one that was signed');
  });

  test('freshness lists the sources', async () => {
    await openByKeyboard('Freshness');

    expect(await page.getByRole('row', { name: 'cisa-kev' }).innerText()).toMatch(/CC0-1.0\s+ok/);
  });

  test('the first screen offers the three jobs, with their prices', async () => {
    await openByKeyboard('Home');
    await page.getByText('10 credits').waitFor();

    expect(await page.locator('.card .soft').allInnerTexts()).toEqual(['2 credits', '5 credits', '10 credits']);
  });

  test('a workload gets a deployment and a config', async () => {
    await openByKeyboard('Choose');
    await page.getByRole('button', { name: 'Choose (2 credits)' }).click();

    expect(await page.locator('pre').innerText()).toContain('model_list:');
  });

  test('a usage log is priced, and its prompts stay in the browser', async () => {
    const call = { model: 'gpt-4o', messages: ['a secret'], usage: { prompt_tokens: 1e5, completion_tokens: 1e4 } };
    await openByKeyboard('Bill');
    await page.getByLabel('usage log').setInputFiles(file('calls.jsonl', `${JSON.stringify(call)}\n`.repeat(2)));
    const sent = page.waitForRequest('**/cost/usage*');
    await page.getByRole('button', { name: 'Price (5 credits)' }).click();

    // Twice 0.1 million tokens in at 2.50, and 0.01 million out at 10.
    expect(await page.locator('.card').innerText()).toBe('$0.70 for 2 priced calls.');
    expect((await sent).postData()).not.toContain('secret');
  });

  test('a lockfile is gated at its lines, and a file that is not understood is named', async () => {
    await openByKeyboard('Gate');
    await page
      .getByLabel('the files')
      .setInputFiles([file('requirements.txt', '\nsample-llm-proxy==1.0.1'), file('notes.txt', 'x')]);
    await page.getByRole('button', { name: 'Check (10 credits)' }).click();

    expect(await page.locator('.card strong').innerText()).toBe('BLOCK');
    expect(await page.locator('main').innerText()).toMatch(/notes.txt is not known[^]*block\s+requirements.txt:2/);
  });

  test('the models can be searched and sorted', async () => {
    await openByKeyboard('Models');
    await page.getByRole('searchbox').fill('OTTER');
    await page.getByRole('button', { name: 'Input' }).click();
    await page.locator('[aria-sort=ascending]').waitFor();
    const cells = (column) => page.locator(`tbody td:nth-child(${column})`).allInnerTexts();
    const prices = (await cells(3)).map((price) => Number(price.slice(1)));

    expect(await cells(1)).toEqual(expect.arrayContaining(['sample-otter-5', 'sample-otter-5-mini']));
    expect((await cells(1)).filter((id) => !id.includes('otter'))).toEqual([]);
    expect(prices).toEqual(prices.toSorted((a, b) => a - b));
  });

  test('the account shows its balance, and makes a child token', async () => {
    await openByKeyboard('Account');
    await page.getByText(`${(await fleet.balance()).toLocaleString('en-US')} credits`).waitFor();
    await page.getByLabel('Whom it is for').fill(device);
    await page.getByLabel('Budget in credits').fill('7');
    await page.keyboard.press('Enter');

    expect(await page.getByRole('row', { name: device }).innerText()).toMatch(/7\s+0\s+active/);
  });

  test('the reference finds a route and tries it', async () => {
    await page.goto(`${fleet.baseUrl}/docs`);
    await page.getByRole('searchbox').fill('package-verdict');
    await page.getByText('Best first').waitFor();
    await page.locator('summary').first().press('Enter');
    expect(await page.getByRole('option').allTextContents()).toEqual(['', 'PyPI', 'npm']);
    expect(await page.locator('details[open] details[open] > p').first().innerText()).toContain(
      'the verdict is BLOCK if',
    );
    await page.getByRole('button', { name: 'Call (1 credit)' }).press('Enter');

    expect(JSON.parse(await page.locator('pre').innerText())).toMatchObject({
      verdict: 'REVIEW',
      billing: { credits_charged: 1 },
    });
  });
});
