import { groupBy } from '@fairfeed/contracts';

export function countBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Record<string, number> {
  return Object.fromEntries([...groupBy(items, keyOf)].map(([key, group]) => [key, group.length]));
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The items with the highest scores above zero, highest first. */
export function topBy<Item>(items: readonly Item[], scoreOf: (item: Item) => number, count: number = 5): Item[] {
  return items
    .filter((item) => scoreOf(item) > 0)
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, count);
}
