// The texts that a buyer's wallet signs, by EIP-191.

export type WalletRequest = 'trial' | 'recover';

export function requestSentence(request: WalletRequest, serviceName: string): string {
  return request === 'trial'
    ? `I am requesting ${serviceName} trial credits for this wallet.`
    : `I am recovering my ${serviceName} credits for this wallet.`;
}

export function walletRequestMessage(
  request: WalletRequest,
  serviceName: string,
  { wallet, timestamp, nonce }: { wallet: string; timestamp: string; nonce: string },
): string {
  return `${requestSentence(request, serviceName)}\n\nwallet: ${wallet}\ntimestamp: ${timestamp}\nnonce: ${nonce}`;
}

/** The statement of a Sign-In with Ethereum message (EIP-4361), which has no room for other characters. */
export function signInStatement(purpose: WalletRequest | 'proof' | 'call', serviceName: string): string {
  const name = serviceName.replace(/[^\w .-]/g, '');
  if (purpose === 'call') return `Pay for this call from my ${name} credits.`;
  return purpose === 'proof' ? `I am confirming my ${name} payment.` : requestSentence(purpose, name);
}

/** The fields by which a Sign-In with Ethereum message is the proof for one quote and one transfer. */
export function signInProofFields({ memo, txHash }: { memo: string; txHash: string }): {
  nonce: string;
  requestId: string;
} {
  return { nonce: memo.toLowerCase().replace('svc-', ''), requestId: txHash.toLowerCase() };
}

/** Proves that whoever confirms a transfer holds the wallet that made it. */
export function walletProofMessage(serviceName: string, { memo, txHash }: { memo: string; txHash: string }): string {
  return `I am confirming my ${serviceName} payment.\n\nmemo: ${memo.toLowerCase()}\ntx: ${txHash.toLowerCase()}`;
}
