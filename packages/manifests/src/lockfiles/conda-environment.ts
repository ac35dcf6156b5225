import { z } from 'zod';
import { readYaml } from '../syntax/documents';
import { indexLines } from '../syntax/lines';
import { shaped } from '../syntax/unreadable';
import { unchecked, type Entry } from './entry';
import { readRequirement } from './requirements';

const Environment = z.object({
  dependencies: z.array(z.union([z.string(), z.strictObject({ pip: z.array(z.string()).nullable() })]).nullable()),
});

/** Conda's own packages are other builds than PyPI's, often under other names, so only the pip part is checked. */
export function readCondaEnvironment(text: string): Entry[] {
  const lineOf = indexLines(text, /^[ \t]{0,99}-[ \t]{1,9}["']?([^\s"']{1,300})/gm);
  const at = (item: string): number | null => lineOf(item.split(/[\s"']/)[0] as string);
  const documents = readYaml(text, 'text');
  return (documents.length ? documents : [undefined]).flatMap((document) =>
    shaped(Environment, document).dependencies.flatMap((item) => {
      if (typeof item !== 'string') return (item?.pip ?? []).flatMap((each) => readRequirement(each, at(each)));
      const name = /^(?:[\w/-]{1,99}::)?([\w.-]+)/.exec(item)?.[1];
      return unchecked(`${item} (conda)`, 'ecosystem', at(item), { name, ecosystem: 'conda' });
    }),
  );
}
