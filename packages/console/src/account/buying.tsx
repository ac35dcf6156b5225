import type { ResponseOf } from '@fairfeed/contracts';
import type { paymentInfo } from '@fairfeed/contracts/payments';
import type { JSX } from 'preact';
import { token, useFree, useTask } from '../api';
import { useKept } from '../kept';
import { Field, Form, Notes, Progress, Table } from '../parts';
import { usd, whole } from '../words';
import { unconfirmed } from './unconfirmed';

type Wallet = typeof import('./wallet');

export function Buying({ onChange }: { onChange(): void }): JSX.Element {
  const info = useFree<ResponseOf<typeof paymentInfo>>('/api/payment/info');
  const [task, run] = useTask('wallet');
  const payment = useKept(unconfirmed.payment);
  const hasToken = Boolean(useKept(token));
  const withWallet = (work: (wallet: Wallet) => Promise<unknown>): void =>
    run(() => import('./wallet').then(work).finally(onChange));
  if (!info.value) return <Progress of={info} />;
  const { wallet, pricing, flow, mode } = info.value;
  return (
    <>
      <h3>Buy credits</h3>
      <p>
        Credits are paid in USDC on {mode === 'sandbox' ? 'this sandbox’s own local chain' : wallet.network}, to{' '}
        <code>{wallet.address}</code>. Pay from a wallet that you can sign for, never from an exchange.
      </p>
      <Table
        head={['Pay', 'Credits']}
        rows={pricing.volume_bundles.map((bundle) => [usd(bundle.amount_usd), whole(bundle.credits)])}
      />
      {payment && (
        <div class="card">
          <p>
            Your transfer <code>{payment.txHash}</code>, with the memo <code>{payment.memo}</code>, is not yet credited.
          </p>
          <button onClick={() => withWallet(({ finishPayment }) => finishPayment(payment))}>Finish the payment</button>{' '}
          <button
            class="plain"
            onClick={() => confirm('Forget this transfer? Note its hash first.') && unconfirmed.forget()}
          >
            Forget it
          </button>
        </div>
      )}
      {'ethereum' in window && !payment && (
        <>
          <Form
            action="Pay with my wallet"
            isBusy={task.isBusy}
            onFields={({ amount = '', top_up }) => withWallet(({ pay }) => pay(amount, Boolean(top_up)))}
          >
            <Field label="Amount in USD" name="amount" value="1" />
            {hasToken && (
              <label class="tick">
                <input type="checkbox" name="top_up" defaultChecked /> Add to this token's account
              </label>
            )}
          </Form>
          <p class="buttons">
            <button class="plain" onClick={() => withWallet(({ takeTrial }) => takeTrial())}>
              Take the free trial
            </button>
            <button
              class="plain"
              onClick={() =>
                confirm("This ends your wallet's old tokens. Go on?") && withWallet(({ recover }) => recover())
              }
            >
              Recover my credits
            </button>
          </p>
        </>
      )}
      <Progress of={task} />
      {!('ethereum' in window) && (
        <Notes heading="This browser has no wallet, so pay by these steps" notes={flow.with_quote} />
      )}
    </>
  );
}
