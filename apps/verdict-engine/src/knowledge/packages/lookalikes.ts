import { ECOSYSTEMS, normalisePackageName, type Ecosystem } from '@fairfeed/contracts/packages';
import { NAMESAKES, WELL_KNOWN } from './well-known';

/** Nearly every short name is one letter from another. So below this, only swapped or doubled letters count. */
const LONG_NAME = 6;
const SHORTEST_NAME = 5;

const unseparated = (name: string): string => name.replace(/[-_.]/g, '');

/** One letter added, dropped or changed, or two swapped. A digit at the end names a successor, as in `psycopg3`. */
export function isOneSlipFrom(known: string, typed: string): boolean {
  if (Math.abs(known.length - typed.length) > 1 || known.replace(/\d$/, '') === typed.replace(/\d$/, '')) return false;
  let at = 0;
  while (known[at] === typed[at]) at++;
  const agrees = (inKnown: number, inTyped: number): boolean => known.slice(at + inKnown) === typed.slice(at + inTyped);
  const isSwapped = known[at] === typed[at + 1] && known[at + 1] === typed[at] && agrees(2, 2);
  if (isSwapped || (agrees(0, 1) && typed[at] === typed[at - 1])) return true;
  // A letter put in front is how ports and forks are named, as in `preact`.
  return known.length >= LONG_NAME && (agrees(1, 1) || agrees(1, 0) || (at > 0 && agrees(0, 1)));
}

/** Gives the well-known package that a name looks like a misspelling of, if any. */
export function lookalikesAmong(
  tracked: readonly { ecosystem: Ecosystem; name: string }[],
): (ecosystem: Ecosystem, name: string) => string | undefined {
  const lists = new Map(
    ECOSYSTEMS.map((ecosystem) => {
      const own = tracked.filter((each) => each.ecosystem === ecosystem && !each.name.includes('*'));
      const names = [...WELL_KNOWN[ecosystem], ...own.map(({ name }) => normalisePackageName(ecosystem, name))];
      const targets = names
        .filter(({ length }) => length >= SHORTEST_NAME)
        .map((name) => ({ name, bare: unseparated(name), scope: name.split('/')[0] }));
      return [ecosystem, { targets, real: new Set([...names, ...NAMESAKES[ecosystem]]) }];
    }),
  );
  return (ecosystem, name) => {
    const list = lists.get(ecosystem);
    if (!list || list.real.has(name)) return undefined;
    const [bare, scope] = [unseparated(name), name.split('/')[0]];
    // Only a scope's owner publishes in it.
    return list.targets.find(
      (known) => known.scope !== scope && (known.bare === bare || isOneSlipFrom(known.name, name)),
    )?.name;
  };
}
