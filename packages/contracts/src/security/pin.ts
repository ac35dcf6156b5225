import { invalidRequest } from '../core/errors';
import { ECOSYSTEMS, type Ecosystem } from '../packages/names';

export interface Pin {
  name: string;
  version: string | null;
  ecosystems: readonly Ecosystem[];
}

const PIN =
  /^(?:(?<prefix>pypi|pip|npm)\s*:\s*)?(?<name>@?[\w.~!*'()-]*[\w.-](?:\/[\w.~-]+)?)(?:\[[\w\s-]*\])?\s*(?:(?:@|={1,3}|\s|(?=[<>~^!]))\s*(?<version>\S.*))?$/i;

/** Reads `name@version`, and `name==version` as pip writes it. */
export function readPin(typed: string, parameter: string = 'packages'): Pin {
  const { prefix, name, version = null } = PIN.exec(typed)?.groups ?? {};
  if (!name) throw invalidRequest({ parameter, message: `Write "${typed}" as name@version, such as langchain@0.3.1.` });
  return { name, version, ecosystems: !prefix ? ECOSYSTEMS : prefix.toLowerCase() === 'npm' ? ['npm'] : ['PyPI'] };
}
