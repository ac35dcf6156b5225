import { startService } from '@fairfeed/service-kit';
import { SigningKeys } from './keys/signing-keys';
import { LogJob } from './log/log-job';
import { LogProofs } from './log/log-proofs';
import { LogTiles } from './log/log-tiles';
import { LogWriter } from './log/log-writer';
import { Witnesses } from './log/witnesses';
import { SignerSettings } from './settings';
import { SignerController } from './signer.controller';
import { Verifier } from './verify/verifier';

startService({
  name: 'receipts-signer',
  settings: SignerSettings,
  module: {
    controllers: [SignerController],
    providers: [LogJob, LogProofs, LogTiles, LogWriter, SigningKeys, Verifier, Witnesses],
  },
});
