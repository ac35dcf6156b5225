import { AccountControls } from './accounts/account-controls';
import { ChildTokens } from './accounts/child-tokens';
import { Grants } from './accounts/grants';
import { Statements } from './accounts/statements';
import { Tokens } from './accounts/tokens';
import { Books } from './books/books';
import { Clock } from './books/clock';
import { Housekeeping } from './books/housekeeping';
import { Holds } from './calls/holds';
import { Arrivals } from './chain/arrivals';
import { Chain } from './chain/chain';
import { ChainFollower } from './chain/chain-follower';
import { SafeHeadCheck } from './chain/safe-head-check';
import { Disk } from './disk';
import { DoctorController } from './doctor.controller';
import { MessagesController } from './messages.controller';
import { Pauses } from './pauses';
import { Confirmations } from './purchases/confirmations';
import { Quotes } from './purchases/quotes';
import { PricesController } from './prices.controller';
import { RoutesController } from './routes.controller';
import { CallSignIns } from './wallets/call-sign-ins';
import { Recovery } from './wallets/recovery';
import { Screening } from './wallets/screening';
import { SignedRequests } from './wallets/signed-requests';
import { Trials } from './wallets/trials';
import { Claims } from './x402/claims';
import { Facilitator } from './x402/facilitator';
import { Settlements } from './x402/settlements';

/** The ledger without its background jobs. */
export const ledgerModule = {
  controllers: [PricesController, DoctorController, MessagesController, RoutesController],
  providers: [
    AccountControls,
    Arrivals,
    Books,
    CallSignIns,
    Chain,
    ChainFollower,
    ChildTokens,
    Claims,
    Clock,
    Confirmations,
    Facilitator,
    Grants,
    Holds,
    Disk,
    Housekeeping,
    Pauses,
    Quotes,
    Recovery,
    SafeHeadCheck,
    Screening,
    Settlements,
    SignedRequests,
    Statements,
    Tokens,
    Trials,
  ],
};
