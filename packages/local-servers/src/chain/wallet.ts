import { erc20Abi, parseAbi, parseEther } from 'viem';
import type { Address, Hash, Hex, PrivateKeyAccount } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { chainClient, USDC_ADDRESS } from './client';

export type LocalWallet = {
  address: Address;
  privateKey: Hex;
  /** A viem account, for signing messages and x402 authorizations. */
  account: PrivateKeyAccount;
  /** Resolves once the transfer is in a block. One at a time for each wallet. */
  transfer(to: Address, microUsdc: bigint): Promise<Hash>;
  balance(): Promise<bigint>;
};

const mintAbi = parseAbi(['function mint(address to, uint256 value)']);

/**
 * A new wallet on the local chain, with gas and freshly minted stand-in USDC.
 * A balance that is simply set is lost when blocks are replaced, so for those runs the gas can come by a transaction.
 */
export async function fundedWallet(
  rpcUrl: string,
  microUsdc = 1_000_000_000n,
  { gasByTransaction = false } = {},
): Promise<LocalWallet> {
  const client = chainClient(rpcUrl);
  const privateKey = generatePrivateKey();
  const account = privateKeyToAccount(privateKey);
  const { address } = account;
  const usdc = { address: USDC_ADDRESS, abi: [...erc20Abi, ...mintAbi], account } as const;
  const mined = async (sent: Promise<Hash>): Promise<Hash> => {
    const receipt = await client.waitForTransactionReceipt({ hash: await sent, checkReplacement: false });
    if (receipt.status !== 'success') throw new Error(`Transaction ${receipt.transactionHash} reverted.`);
    return receipt.transactionHash;
  };

  if (gasByTransaction) {
    const [bank] = await client.getAddresses();
    await mined(client.sendTransaction({ account: bank as Address, to: address, value: parseEther('0.1') }));
  } else await client.setBalance({ address, value: parseEther('100') });
  await mined(client.writeContract({ ...usdc, functionName: 'mint', args: [address, microUsdc] }));
  return {
    address,
    privateKey,
    account,
    transfer: (to, amount) => mined(client.writeContract({ ...usdc, functionName: 'transfer', args: [to, amount] })),
    balance: () => client.readContract({ ...usdc, functionName: 'balanceOf', args: [address] }),
  };
}
