import { pingMessages, SUBJECT_PREFIXES, type ServiceName } from '@fairfeed/contracts';
import { messages } from '@fairfeed/contracts/catalog';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { isObservable, lastValueFrom } from 'rxjs';
import { runningVersion } from '../process/version';
import type { Bus, Serving } from './bus';

/** Serves a Nest application's `@Handles` methods on the bus. */
export class BusTransport extends Server implements CustomTransportStrategy {
  private serving: Serving[] = [];

  constructor(
    private readonly bus: Bus,
    private readonly service: ServiceName,
    private readonly checkDependencies?: () => Promise<void>,
  ) {
    super();
  }

  async listen(done: (error?: unknown) => void): Promise<void> {
    const ping = async (): Promise<object> => {
      await this.checkDependencies?.();
      return { version: runningVersion() };
    };
    if (this.service !== 'gateway') this.addHandler(pingMessages[this.service].subject, ping);
    const owned = messages.filter(({ subject }) => subject.startsWith(`${SUBJECT_PREFIXES[this.service]}.`));
    const unhandled = owned.filter(({ subject }) => !this.messageHandlers.has(subject));
    if (unhandled.length)
      return done(new Error(`No handler for ${unhandled.map(({ subject }) => subject).join(', ')}.`));

    this.serving = owned.map((message) => {
      const handler = this.messageHandlers.get(message.subject);
      return this.bus.serve(message, async (request) => {
        const result: unknown = await handler?.(request);
        return isObservable(result) ? lastValueFrom(result) : result;
      });
    });
    await this.bus.flush();
    done();
  }

  async close(): Promise<void> {
    await Promise.all(this.serving.splice(0).map((serving) => serving.drain()));
  }

  on(): void {
    throw new Error('The bus has no status events; read Bus.isConnected.');
  }

  unwrap<Unwrapped>(): Unwrapped {
    return this.bus as Unwrapped;
  }
}
