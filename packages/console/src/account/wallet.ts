import { buyCredits, toMicroUsdc } from '@fairfeed/contracts/payments';
import {
  createWalletClient,
  custom,
  erc20Abi,
  publicActions,
  type Address,
  type EIP1193Provider,
  type PublicClient,
} from 'viem';
import { generatePrivateKey, privateKeyToAccount, toAccount } from 'viem/accounts';
import { rememberToken, token } from '../api';
import { checkPayee, Purse, Session } from '../client';
import { unconfirmed, type Payment } from './unconfirmed';

const newSession = (bearer?: string): Session => new Session({ baseUrl: location.origin, token: bearer });

async function connect() {
  const { ethereum } = window as { ethereum?: EIP1193Provider };
  if (!ethereum) throw new Error('This browser has no wallet.');
  const wallet = createWalletClient({ transport: custom(ethereum) }).extend(publicActions);
  const [address] = (await wallet.requestAddresses()) as [Address];
  const onlyMessages = (): never => {
    throw new Error('The page signs only messages.');
  };
  const account = toAccount({
    address,
    signMessage: ({ message }) => wallet.signMessage({ account: address, message }),
    signTransaction: onlyMessages,
    signTypedData: onlyMessages,
  });
  return { wallet, address, purse: new Purse(newSession(), { account, onToken: rememberToken }) };
}

/** For the sandbox: the trial of a wallet that is made for it and thrown away. */
export function takeThrowawayTrial(): Promise<unknown> {
  const account = privateKeyToAccount(generatePrivateKey());
  return new Purse(newSession(), { account, onToken: rememberToken }).takeTrial();
}

export const takeTrial = async (): Promise<unknown> => (await connect()).purse.takeTrial();
export const recover = async (): Promise<unknown> => (await connect()).purse.recover();

export async function finishPayment(payment: Payment): Promise<unknown> {
  const { wallet, purse } = await connect();
  // Each try at confirming asks the wallet to sign, so the transfer is waited for first.
  const { transactionHash } = await wallet.waitForTransactionReceipt({ hash: payment.txHash });
  const purchase = await purse.confirm({ ...payment, txHash: transactionHash });
  unconfirmed.forget();
  return purchase;
}

/** With a token of this wallet's, it tops that account up. */
export async function pay(usd: string, topsUp: boolean): Promise<unknown> {
  const { wallet, address } = await connect();
  const session = newSession(topsUp ? token.value : undefined);
  const body = { amount_usd: usd, sender_wallet: address };
  const quote = buyCredits.response.parse(await session.send({ method: 'POST', path: buyCredits.path, body }));
  const payee = await checkPayee(session, wallet as unknown as PublicClient, { quoted: quote.wallet });
  const txHash = await wallet.writeContract({
    account: address,
    chain: null,
    address: payee.usdc,
    abi: erc20Abi,
    functionName: 'transfer',
    args: [payee.wallet, toMicroUsdc(quote.amount_usd)],
  });
  const payment = { txHash, memo: quote.memo };
  unconfirmed.keep(payment);
  return finishPayment(payment);
}
