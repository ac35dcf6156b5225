import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

/** The ids in a recording's `left-out.json`: the sources that it has nothing for, and that are off rather than failing. */
export function leftOutOf(recording: string | undefined): string[] {
  const file = recording && join(recording, 'left-out.json');
  return file && existsSync(file) ? z.array(z.string()).parse(JSON.parse(readFileSync(file, 'utf8'))) : [];
}
