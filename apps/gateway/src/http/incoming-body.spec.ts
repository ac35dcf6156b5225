import { createHash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { IncomingBody } from './incoming-body';

const pieces = [1, 70_000, 3, 65_536, 400_000, 9].map((size) => randomBytes(size));
const whole = Buffer.concat(pieces);

test.each([[{ 'content-length': String(whole.length) }], [{ 'transfer-encoding': 'chunked' }]])(
  'a body sent with %j is read whole, in two goes, and hashed',
  async (headers) => {
    const body = new IncomingBody(Object.assign(Readable.from(pieces), { headers }) as any);

    expect([await body.readUpTo(65_536), await body.readUpTo(whole.length)]).toEqual([false, true]);

    const { bytes, bodyDigest } = body.take();
    expect(whole.equals(bytes)).toBe(true);
    expect(bodyDigest).toBe(createHash('sha256').update(whole).digest('hex'));
  },
);
