import { benchmarkRegistry, listBenchmarkRegistry } from '@fairfeed/contracts/models';
import { billable, bodies, defineHandler } from '../../answering';

export const benchmarkRegistryHandler = defineHandler(listBenchmarkRegistry, {
  load: async (_input, store) => bodies(await store.all(benchmarkRegistry)),
  decide: (_input, benchmarks) => billable({ benchmarks }),
});
