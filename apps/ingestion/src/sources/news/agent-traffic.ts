import { DAY_MS } from '@fairfeed/contracts';
import { agentTraffic, trafficCounted, type TrafficCount } from '@fairfeed/contracts/news';
import { Bus } from '@fairfeed/service-kit';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { defineSource } from '../../collecting';

const heard = new LRUCache<string, TrafficCount>({ max: 20_000, ttl: DAY_MS });

/** Every replica hears every gateway's totals, so whichever runs the source can store them. */
@Injectable()
export class TrafficListener implements OnModuleInit {
  constructor(@Inject(Bus) private readonly bus: Bus) {}

  onModuleInit(): void {
    this.bus.subscribe(trafficCounted, (counts) => {
      for (const count of counts) heard.set(agentTraffic.key(count), count);
    });
  }
}

export const agentTrafficSource = defineSource({
  id: 'agent-traffic',
  attribution: {
    source: "This service's own count of calls by AI user agent",
    source_url: null,
    license: 'Measured by the operator',
    redistribution: 'commercial-permitted',
  },
  schedule: '*/10 * * * *',
  datasets: [agentTraffic],
  urls: [],
  provenOnRealAnswer: true,
  async collect({ stored, append }) {
    const counts = [...heard.values()];
    const rows = await stored(agentTraffic, { keys: counts.map((count) => agentTraffic.key(count)) });
    const storedHits = new Map(rows.map(({ key, body }) => [key, body.hits]));
    // Another replica may have heard a later total.
    await append(
      agentTraffic,
      counts.filter((count) => count.hits > (storedHits.get(agentTraffic.key(count)) ?? 0)),
    );
  },
});
