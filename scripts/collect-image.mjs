// Gathers what one image needs from a built checkout, in the checkout's own layout, with main.js as its entry.
//   node scripts/collect-image.mjs <service|cli> <folder>
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [name, folder] = process.argv.slice(2);
const workspace = name === 'cli' ? 'packages/cli' : `apps/${name}`;
// The command line carries the migrations, the bundled facts, and anvil for the sandbox's chain.
const assets =
  name === 'cli'
    ? ['packages/database/prisma', 'packages/samples/facts', 'node_modules/@foundry-rs']
    : [`${workspace}/curated`];

for (const path of [`${workspace}/dist`, ...assets.filter((asset) => existsSync(asset))]) {
  cpSync(path, join(folder, path), { recursive: true });
}
mkdirSync(join(folder, 'sandbox'));
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
writeFileSync(join(folder, 'main.js'), `import './${workspace}/dist/main.js';\n`);
