import { SETTINGS } from '@fairfeed/service-kit';
import { Inject, Injectable } from '@nestjs/common';
import type { IngestionSettings } from '../../settings';
import { SourceError } from '../source-error';
import { Network } from './network';
import { Recording } from './recording';

export function userAgent({ SERVICE_NAME = 'Fairfeed', CONTACT }: { SERVICE_NAME?: string; CONTACT?: string }): string {
  return `${SERVICE_NAME.replace(/\W/g, '')}Bot/1.0${CONTACT ? ` (${CONTACT})` : ''}`;
}

/** Chooses between the network and the recording, whose manifest is read again for each run. */
@Injectable()
export class Upstreams {
  private readonly network: Network;

  constructor(@Inject(SETTINGS) private readonly settings: IngestionSettings) {
    this.network = new Network(userAgent(settings));
  }

  /** The sandbox treats a recording and its local chain as current, so that paid calls can be tried. Undated data it trusts only offline. */
  countsFrom(time: Date | null, now: Date): Date | null {
    return this.settings.SERVICE_MODE === 'sandbox' && (time || this.settings.UPSTREAM_DIR) ? now : time;
  }

  async open(): Promise<Network | Recording> {
    if (!this.settings.UPSTREAM_DIR) return this.network;
    const recording = await Recording.load(this.settings.UPSTREAM_DIR);
    if (recording.hasInventedEntries && this.settings.SERVICE_MODE !== 'sandbox') {
      throw new SourceError('refused', 'UPSTREAM_DIR holds invented samples, which only the sandbox may serve.');
    }
    return this.settings.SERVICE_MODE === 'sandbox' ? recording : recording.withoutInventedSubjects();
  }
}
