import { execFileSync } from 'node:child_process';
import { describe } from '@jest/globals';
import axe from 'axe-core';
import { chromium, type Browser, type Page } from 'playwright-core';

function findChromium(): string | undefined {
  try {
    return (
      process.env.CHROMIUM_PATH ??
      execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome'], {
        encoding: 'utf8',
      }).trim()
    );
  } catch {
    return undefined;
  }
}

const executablePath = findChromium();

/** In CI a missing browser is a failure, not a reason to skip. */
export const describeInBrowser = executablePath || process.env.CI ? describe : describe.skip;

export const launchBrowser = (): Promise<Browser> => chromium.launch({ executablePath });

/** What axe finds serious or critical in the view on show, in either theme. */
export async function seriousViolations(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const found: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const options = { resultTypes: ['violations'], ...(colorScheme === 'dark' && { runOnly: ['color-contrast'] }) };
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical') found.push(`${colorScheme}: ${id} in ${nodes[0]?.html}`);
  }
  return found;
}
