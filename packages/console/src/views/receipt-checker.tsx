import type { Inclusion, PublicKey, Receipt, ReceiptFault } from '@fairfeed/receipts';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { ask, lastSigned, useTask } from '../api';
import { Form, Progress, Table } from '../parts';

const FAULTS: Record<ReceiptFault, string> = {
  malformed_receipt: 'This holds no receipt.',
  unknown_key: 'It names a key that this service never used.',
  signature_mismatch: 'The signature does not match the receipt.',
  response_hash_mismatch: 'The answer was changed after it was signed.',
  request_hash_mismatch: 'It is the receipt of another request.',
  billing_mismatch: 'Its billing is not what the receipt says.',
  unknown_field: 'The receipt has a field that was not signed.',
  duplicate_key: 'The JSON has a key twice, so readers may differ on what it says.',
  key_revoked: 'Its key has been revoked, and the log did not hold it before that.',
  not_witnessed: 'The witnesses have not cosigned a log that holds it.',
};

function readObject(text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    throw new Error('This is not JSON. Paste a whole answer, or its receipt.');
  }
}

async function check(text: string): Promise<{ receipt: Receipt; isWhole: boolean }> {
  const pasted = readObject(text);
  const [{ verifyReceipt }, { keys }] = await Promise.all([
    import('@fairfeed/receipts'),
    ask<{ keys: PublicKey[] }>('/.well-known/jwks.json'),
  ]);
  const isWhole = 'receipt' in pasted && Object.values(pasted).filter((value) => value !== null).length > 1;
  const receipt = pasted.receipt ?? pasted;
  let verdict = verifyReceipt(text, { keys });
  if (!verdict.valid && verdict.receipt_id) {
    const inclusion = await ask<Inclusion>(`/api/receipt/${verdict.receipt_id}/proof`).catch(() => undefined);
    verdict = verifyReceipt(text, { keys, inclusion });
  }
  if (!verdict.valid) throw new Error(`Not valid. ${FAULTS[verdict.error]}`);
  return { receipt: receipt as Receipt, isWhole };
}

export function ReceiptChecker(): JSX.Element {
  const [result, run, clear] = useTask<Awaited<ReturnType<typeof check>>>('receipt');
  // The box is filled anew each time that this view opens, so an earlier result would be of another text.
  useEffect(() => clear, []);
  const { receipt, isWhole } = result.value ?? {};
  return (
    <>
      <p class="soft">
        The check runs in your browser. Only the public keys and, if one is revoked, a proof are fetched.
      </p>
      <Form action="Check" isBusy={result.isBusy} onFields={({ answer = '' }) => run(() => check(answer))}>
        <label class="wide">
          A paid answer, or its receipt
          <textarea
            name="answer"
            rows={9}
            required
            spellcheck={false}
            defaultValue={lastSigned.value}
            onInput={clear}
          />
        </label>
      </Form>
      <Progress of={result} />
      {receipt && (
        <div class="card" role="status">
          <strong class="good">
            Valid.{' '}
            {isWhole ? 'The answer is the one that was signed.' : 'Paste the whole answer to check its content too.'}
          </strong>
          <Table
            head={['Signed', 'Value']}
            rows={[
              ['Route', <code key="route">{receipt.endpoint}</code>],
              ['Charged', receipt.credits_charged],
              ['Time', receipt.server_time],
              ['Id', <code key="id">{receipt.id}</code>],
            ]}
          />
        </div>
      )}
    </>
  );
}
