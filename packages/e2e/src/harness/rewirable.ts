import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SERVICE_NAMES, type ServiceName } from '@fairfeed/contracts';
import { ROOT } from '../paths';
import { temporaryDir } from './launch';

export interface Rewiring {
  /** The checkout whose bundle runs. */
  root?: string;
  /** Where the service finds Postgres, in place of its own port. */
  databasePort?: number;
  /** Settings that replace the local stack's own. */
  env?: Record<string, string>;
}

/** A checkout for `startFleet`, in which each service can be given another bundle or server. It takes effect at the service's next start. */
export class RewirableRoot {
  readonly dir: string = temporaryDir();

  constructor() {
    // Copied, since the command line finds the services beside its real path.
    cpSync(join(ROOT, 'packages/cli/dist'), join(this.dir, 'packages/cli/dist'), { recursive: true });
    for (const path of ['package.json', 'node_modules', 'packages/database', 'packages/samples'])
      symlinkSync(join(ROOT, path), join(this.dir, path));
    for (const service of SERVICE_NAMES) this.rewire(service, {});
  }

  rewire(service: ServiceName, { root = ROOT, databasePort, env = {} }: Rewiring): void {
    const dist = join(this.dir, 'apps', service, 'dist');
    const bundle = pathToFileURL(join(root, 'apps', service, 'dist/main.js'));
    const lines = [
      `Object.assign(process.env, ${JSON.stringify(env)});`,
      databasePort &&
        `if (process.env.DATABASE_URL) process.env.DATABASE_URL = Object.assign(new URL(process.env.DATABASE_URL), { port: ${databasePort} }).href;`,
      `await import(${JSON.stringify(bundle)});`,
    ];
    mkdirSync(dist, { recursive: true });
    writeFileSync(join(dist, 'main.js'), lines.filter(Boolean).join('\n'));
  }
}
