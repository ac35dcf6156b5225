import { fork } from 'node:child_process';
import { once } from 'node:events';
import { FREE_PATH, projectionPath, type BenchFleet } from './bench-fleet';
import { serveReferences, type ReferenceSetup } from './reference-server';

// A benchmark is one bundle, so the references' process runs the same file and must stop here.
if (process.argv[2] === 'references') {
  process.on('disconnect', () => process.exit());
  const [setup] = (await once(process, 'message')) as [ReferenceSetup];
  process.send?.(await serveReferences(setup));
  await once(process, 'disconnect');
}

/** Starts the references in a process of their own, with bodies as large as the fleet's. */
export async function startReferences(
  fleet: BenchFleet,
): Promise<{ port: number; setup: ReferenceSetup; stop(): void }> {
  const sizeOf = async (path: string): Promise<number> => Buffer.byteLength((await fleet.ask(path)).text);
  const setup: ReferenceSetup = {
    databaseUrl: fleet.fleet.stack.database_url,
    tokens: fleet.tokens,
    paidBytes: await sizeOf(projectionPath(0)),
    freeBytes: await sizeOf(FREE_PATH),
  };
  const child = fork(import.meta.filename, ['references']);
  child.send(setup);
  const [port] = (await once(child, 'message')) as [number];
  return { port, setup, stop: () => void child.kill() };
}
