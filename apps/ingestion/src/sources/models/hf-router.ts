import { hostThroughput } from '@fairfeed/contracts/models';
import { identifyHost } from '@fairfeed/model-identity';
import { z } from 'zod';
import { defineSource } from '../../collecting';

const MODELS = 'https://router.huggingface.co/v1/models';

const Row = z.object({
  id: z.string(),
  providers: z.array(z.object({ provider: z.string(), status: z.string(), throughput: z.number().nullish() })),
});

export const hfRouter = defineSource({
  id: 'hf-router',
  attribution: { source: 'Hugging Face router', source_url: MODELS, license: 'unknown', redistribution: 'unknown' },
  schedule: '20 * * * *',
  datasets: [hostThroughput],
  urls: [MODELS],
  provenOnRealAnswer: true,
  async collect({ http, keepValid, snapshot }) {
    const { data } = await http.json(MODELS, z.object({ data: z.array(z.unknown()).min(1) }));
    const speeds = keepValid(Row, data).flatMap(({ id, providers }) =>
      providers.flatMap(({ provider, status, throughput }) =>
        status === 'live' && throughput ? { host: identifyHost(provider).id, model: id, output_tps: throughput } : [],
      ),
    );
    await snapshot(hostThroughput, speeds);
  },
});
