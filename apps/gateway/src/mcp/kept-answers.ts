import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { ApiError } from '@fairfeed/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { LimitStore } from '../limits/limit-store';

export const ANSWER_URI = 'fairfeed://answers/';
const KEPT_SECONDS = 3600;
/** Compressed, and apart, so that free calls can neither fill Redis nor crowd out what was paid for. */
const BYTES_AN_HOUR = { charged: 48 * 2 ** 20, free: 16 * 2 ** 20 };

/** The whole answers behind brief results. A URI is the hash of one, so only who was sent it can name it. */
@Injectable()
export class KeptAnswers {
  constructor(@Inject(LimitStore) private readonly store: LimitStore) {}

  /** Resolves to the answer's URI, or to null if it could not be kept. */
  async keep(text: string, isCharged: boolean): Promise<string | null> {
    const { redis } = this.store;
    const id = hash('sha256', text, 'base64url').slice(0, 22);
    const kind = isCharged ? 'charged' : 'free';
    const meter = `answers-kept:${kind}:${Math.floor(Date.now() / 3_600_000)}`;
    try {
      if (await redis.expire(`answer:${id}`, KEPT_SECONDS)) return ANSWER_URI + id;
      const packed = await promisify(gzip)(text);
      const [used] = await Promise.all([redis.incrby(meter, packed.length), redis.expire(meter, KEPT_SECONDS)]);
      if (used > BYTES_AN_HOUR[kind]) return null;
      await redis.set(`answer:${id}`, packed, 'EX', KEPT_SECONDS);
      return ANSWER_URI + id;
    } catch {
      return null;
    }
  }

  async read(uri: string): Promise<string> {
    const packed = await this.store.redis.getBuffer(`answer:${uri.replace(ANSWER_URI, '')}`).catch(() => {
      throw new ApiError('service_unavailable', 'Kept answers cannot be read now. Try again shortly.');
    });
    if (!packed) throw new ApiError('not_found', 'There is no such answer. One is kept for an hour.');
    return (await promisify(gunzip)(packed)).toString();
  }
}
