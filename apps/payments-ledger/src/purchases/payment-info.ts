import type { ResponseOf } from '@fairfeed/contracts';
import {
  BASE_CREDITS_PER_USD,
  creditsFor,
  MAX_PURCHASE_USD,
  MIN_PURCHASE_USD,
  NETWORKS,
  RATES,
  signInStatement,
  toMicroUsdc,
  TRIAL_CREDITS,
  TRIAL_DAYS,
  walletProofMessage,
  WELCOME_BONUS_CREDITS,
  type paymentInfo,
  type WalletRequest,
} from '@fairfeed/contracts/payments';
import type { LedgerSettings } from '../settings';
import type { ScreeningState } from '../wallets/screening';
import { signInTerms } from '../wallets/sign-in';
import { messageTemplate } from '../wallets/signed-requests';

type PaymentInfo = ResponseOf<typeof paymentInfo>;

const QUOTE = 'POST /api/payment/buy-credits with {amount_usd, sender_wallet}, and keep the memo.';
const TRANSFER = 'Send the USDC from sender_wallet to wallet.address. Never send it from an exchange or a bridge.';

function flows({ SERVICE_NAME, REQUIRE_SIGN_IN }: LedgerSettings): PaymentInfo['flow'] {
  const sign = (request: WalletRequest): string =>
    REQUIRE_SIGN_IN
      ? `Sign a Sign-In with Ethereum message with the fields of verification.sign_in and its ${request} statement.`
      : `Sign this by EIP-191: ${messageTemplate(request, SERVICE_NAME)}`;
  return {
    with_quote: [
      QUOTE,
      TRANSFER,
      'POST /api/payment/confirm with {tx_hash, nonce: memo} and an Idempotency-Key. It returns a token.',
      'Call /api/premium/* with "Authorization: Bearer <token>".',
    ],
    x402_fallback: [
      'Call a /api/premium/* route with no credentials, and read the 402.',
      QUOTE,
      TRANSFER,
      'Repeat the call with X-Payment-Tx and X-Payment-Quote. The token comes back in X-Payment-Token.',
    ],
    x402: [
      'Call a /api/premium/* route with any x402 client, of version 2 or 1.',
      'It signs an authorization for that one call, which is settled only if the answer is billable.',
    ],
    trial: [
      sign('trial'),
      `POST /api/payment/trial-credits with {message, signature}, for ${TRIAL_CREDITS} credits that last ${TRIAL_DAYS} days.`,
    ],
    recover: [
      sign('recover'),
      "POST /api/payment/recover with {message, signature}, for a new token to each of the wallet's accounts.",
    ],
  };
}

function describeSignIn(settings: LedgerSettings): PaymentInfo['verification']['sign_in'] {
  const terms = signInTerms(settings, 'trial');
  if (!terms) return undefined;
  const name = settings.SERVICE_NAME;
  return {
    domain: terms.domain,
    uri: terms.uri,
    chain_id: terms.chainId,
    statements: {
      trial: signInStatement('trial', name),
      recover: signInStatement('recover', name),
      proof: signInStatement('proof', name),
    },
    required: settings.REQUIRE_SIGN_IN,
  };
}

export function describePayments(settings: LedgerSettings, screening: ScreeningState): PaymentInfo {
  const { chainId, usdc } = NETWORKS[settings.CHAIN_NETWORK];
  return {
    mode: settings.SERVICE_MODE,
    warning:
      settings.SERVICE_MODE === 'sandbox' ? 'This is a sandbox on a local chain. Never send it real money.' : undefined,
    wallet: {
      address: settings.PAYMENT_WALLET,
      currency: 'USDC',
      network: settings.CHAIN_NETWORK,
      chain_id: chainId,
      contract: usdc,
      decimals: 6,
    },
    pricing: {
      base_rate: `${BASE_CREDITS_PER_USD} credits per 1 USD`,
      credits_per_usd: BASE_CREDITS_PER_USD,
      minimum_amount_usd: MIN_PURCHASE_USD,
      maximum_amount_usd: MAX_PURCHASE_USD,
      volume_bundles: RATES.map(({ fromUsd }) => Math.max(fromUsd, MIN_PURCHASE_USD)).map((usd) => ({
        amount_usd: usd,
        ...creditsFor(toMicroUsdc(usd)),
      })),
      welcome_bonus: {
        credits: WELCOME_BONUS_CREDITS,
        minimum_amount_usd: MIN_PURCHASE_USD,
        rule: `Once per wallet, on its first payment of ${MIN_PURCHASE_USD} USD or more.`,
      },
    },
    flow: flows(settings),
    verification: {
      service_name: settings.SERVICE_NAME,
      cross_check: 'Compare the address with /llms.txt and /.well-known/x402. Send nothing if they differ.',
      confirmations: settings.CHAIN_CONFIRMATIONS,
      wallet_proof: settings.REQUIRE_WALLET_PROOF ? 'required' : 'optional',
      wallet_proof_message: walletProofMessage(settings.SERVICE_NAME, { memo: '<memo>', txHash: '<tx_hash>' }),
      sign_in: describeSignIn(settings),
      sanctions_screening: screening,
    },
  };
}
