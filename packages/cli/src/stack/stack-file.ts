import { join } from 'node:path';
import { z } from 'zod';
import { readJsonFile } from './json-file';

/** How programs find a local stack. It exists from when the stack is ready until it stops. */
export const StackFile = z.object({
  base_url: z.string(),
  token: z.string(),
  rpc_url: z.string(),
  facilitator_url: z.string().optional(),
  database_url: z.string(),
  nats_url: z.string(),
  redis_url: z.string(),
  processes: z.array(z.object({ name: z.string(), pid: z.number() })),
});
export type StackFile = z.infer<typeof StackFile>;

export function stackFilePath(dataDir: string): string {
  return join(dataDir, 'stack.json');
}

export function readStackFile(dataDir: string): StackFile | undefined {
  return readJsonFile(stackFilePath(dataDir), StackFile);
}
