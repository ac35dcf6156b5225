import { askMessages, type Answer, type Ask, type Caller, type RequestOf } from '@fairfeed/contracts';
import {
  deleteWatch,
  listDeliveries,
  listWatches,
  readWatch,
  registerWatch,
  renewWatch,
  testWatch,
  undoRegistration,
} from '@fairfeed/contracts/watches';
import { Database } from '@fairfeed/database';
import { bindEndpoint, Handles, serveEndpoints } from '@fairfeed/service-kit';
import { Controller, Inject } from '@nestjs/common';
import { sendTest } from './notices';
import { Registrar } from './registrar';
import { renew } from './renew';
import { deliveriesOf, findWatch, removeWatch, watchesOf } from './watch-store';

function accountOf({ accountId }: Caller): string {
  if (!accountId) throw new Error('The gateway named no account.');
  return accountId;
}

@Controller()
export class WatchesController {
  private readonly serve: (ask: Ask) => Promise<Answer>;

  constructor(
    @Inject(Database) database: Database,
    @Inject(Registrar) private readonly registrar: Registrar,
  ) {
    this.serve = serveEndpoints('watch-dispatcher', [
      bindEndpoint(registerWatch, ({ body }, caller, requestId) =>
        registrar.register(body, { ...caller, accountId: accountOf(caller), requestId }, new Date()),
      ),
      bindEndpoint(listWatches, async ({ limit }, caller) => {
        const watches = await watchesOf(database, accountOf(caller), limit, new Date());
        return { count: watches.length, watches };
      }),
      bindEndpoint(readWatch, async ({ id }, caller) => ({
        watch: await findWatch(database, accountOf(caller), id, new Date()),
      })),
      bindEndpoint(deleteWatch, async ({ id }, caller) => {
        await removeWatch(database, accountOf(caller), id);
        return {};
      }),
      bindEndpoint(testWatch, async ({ id }, caller) => ({
        delivery: await sendTest(database, accountOf(caller), id, new Date()),
      })),
      bindEndpoint(renewWatch, async ({ id }, caller, requestId) => ({
        watch: await renew(database, id, { accountId: accountOf(caller), requestId }, new Date()),
      })),
      bindEndpoint(listDeliveries, async ({ id, limit }, caller) => ({
        deliveries: await deliveriesOf(database, accountOf(caller), id, limit),
      })),
    ]);
  }

  @Handles(askMessages['watch-dispatcher'])
  ask(ask: Ask): Promise<Answer> {
    return this.serve(ask);
  }

  @Handles(undoRegistration)
  async undo(request: RequestOf<typeof undoRegistration>): Promise<object> {
    await this.registrar.undo(request);
    return {};
  }
}
