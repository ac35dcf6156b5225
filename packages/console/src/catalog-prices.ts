import { ask, useLoaded } from './api';
import { credits } from './words';

let catalog: Promise<{ endpoints: { path: string; credits: number }[] }> | undefined;

/** A route's price as this deployment has set it, such as "2 credits". */
export function usePrice(path: string): string {
  const { value } = useLoaded(() => (catalog ??= ask('/api/meta/premium')), []);
  const listed = value?.endpoints.find((endpoint) => endpoint.path === path);
  return listed ? credits(listed.credits) : 'paid';
}
