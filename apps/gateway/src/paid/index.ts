import { Breakers } from './breakers/breakers';
import { Challenges } from './challenges';
import { OffersAndReceipts } from './extensions/offer-receipt';
import { Funding } from './funding/funding';
import { SignInFunding } from './funding/sign-in-funding';
import { TokenFunding } from './funding/token-funding';
import { X402Funding } from './funding/x402-funding';
import { LedgerLink } from './ledger-link';
import { PaidAnswers } from './paid-answers';
import { PaidCalls } from './paid-calls';
import { Receipts } from './receipts';

export const paidProviders = [
  Breakers,
  Challenges,
  Funding,
  LedgerLink,
  OffersAndReceipts,
  PaidAnswers,
  PaidCalls,
  Receipts,
  SignInFunding,
  TokenFunding,
  X402Funding,
];
