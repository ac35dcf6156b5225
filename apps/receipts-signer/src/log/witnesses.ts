// c2sp.org/tlog-witness
import type { TreeHead } from '@fairfeed/contracts/receipts';
import { Database } from '@fairfeed/database';
import { cosignatureIn } from '@fairfeed/receipts';
import { log, SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { SignerSettings, WitnessSetting } from '../settings';
import { LogProofs } from './log-proofs';

const TIMEOUT_MS = 5000;
const MAX_REPLY_BYTES = 64 * 1024;

const requests = new Counter({
  name: 'fairfeed_witness_requests_total',
  help: 'Checkpoints shown to each witness, by outcome: `cosigned`, `failed`, or `fork` if it has seen another log.',
  labelNames: ['witness', 'outcome'],
});

class ForkError extends Error {}

async function textOf({ body }: Response): Promise<string> {
  let bytes = Buffer.of();
  for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes = Buffer.concat([bytes, piece]);
    if (bytes.length > MAX_REPLY_BYTES) throw new Error('Its reply is too long.');
  }
  return bytes.toString();
}

/** Shows the log's head to its witnesses, and keeps the cosignatures that verify. */
@Injectable()
export class Witnesses {
  /** The size that each last cosigned, as far as this replica knows. A witness corrects a wrong one. */
  private readonly knownSizes = new Map<WitnessSetting, number>();

  constructor(
    @Inject(SETTINGS) private readonly settings: SignerSettings,
    @Inject(Database) private readonly database: Database,
    @Inject(LogProofs) private readonly proofs: LogProofs,
  ) {}

  async gather(): Promise<void> {
    const witnesses = this.settings.LOG_WITNESSES;
    if (!witnesses.length) return;
    const head = await this.proofs.head();
    const lines = await Promise.all(
      witnesses.map(async (witness) => cosignatureIn(head.checkpoint, witness) ?? this.tryToCosign(witness, head)),
    );
    const added = lines.filter((line) => line && !head.checkpoint.includes(line));
    if (!added.length) return;

    const ids = witnesses.filter((_, index) => lines[index]).map(({ key }) => key.kid);
    await this.database.pool.query(
      `INSERT INTO receipts.cosigned_checkpoint AS c VALUES ($1, $2, $3, $4, now())
       ON CONFLICT (origin, witnesses) DO UPDATE SET size = $3, note = $4, cosigned_at = now() WHERE c.size <= $3`,
      [head.origin, ids.sort().join(' '), head.tree_size, `${head.checkpoint}${added.join('\n')}\n`],
    );
  }

  private async tryToCosign(witness: WitnessSetting, head: TreeHead): Promise<string | null> {
    try {
      // The first try may only teach us the witness's size.
      const line = (await this.submit(witness, head)) ?? (await this.submit(witness, head));
      if (line) requests.inc({ witness: witness.name, outcome: 'cosigned' });
      return line;
    } catch (err) {
      const isFork = err instanceof ForkError;
      requests.inc({ witness: witness.name, outcome: isFork ? 'fork' : 'failed' });
      log[isFork ? 'error' : 'warn'](
        { err, witness: witness.name },
        isFork ? 'A witness has seen another log' : 'A witness did not cosign',
      );
      return null;
    }
  }

  /** Null if the witness is at another size than we thought, or another replica has taken it past this head. */
  private async submit(witness: WitnessSetting, { checkpoint, tree_size: size }: TreeHead): Promise<string | null> {
    const old = this.knownSizes.get(witness) ?? 0;
    if (old > size) {
      if (old <= (await this.proofs.head()).tree_size) return null;
      throw new ForkError(`It has cosigned ${old} leaves, which is more than the log has.`);
    }
    const { proof } = await this.proofs.consistency({ from: old, to: size });
    const response = await fetch(`${witness.url}/add-checkpoint`, {
      method: 'POST',
      body: [`old ${old}`, ...proof, '', checkpoint].join('\n'),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await textOf(response);

    if (response.status === 409 && /^\d{1,15}\n$/.test(text) && Number(text) !== old) {
      this.knownSizes.set(witness, Number(text));
      return null;
    }
    if (response.status === 409 || response.status === 422)
      throw new ForkError(`The log does not extend its ${old} leaves.`);
    const line = response.ok && cosignatureIn(checkpoint + text, witness);
    if (!line) throw new Error(`It answered ${response.status}, with no cosignature by its key.`);
    this.knownSizes.set(witness, size);
    return line;
  }
}
