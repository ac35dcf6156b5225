import { invalidRequest, type Dataset } from '@fairfeed/contracts';
import { datasets } from '@fairfeed/contracts/catalog';
import { PRIVATE_PREFIX } from '@fairfeed/contracts/private';

export const publicDatasets = datasets.filter((dataset) => dataset.public);

export function datasetNamed(typed: string, parameter: string): Dataset {
  const name = typed.toLowerCase().replace(/[\s_]+/g, '-');
  const found = publicDatasets.find((dataset) => dataset.name.replaceAll('_', '-') === name);
  if (found) return found;
  if (name.startsWith('private-')) {
    const path = name.replace('private-', PRIVATE_PREFIX);
    throw invalidRequest({
      parameter,
      message: `A private dataset has its own price. Ask ${path} with as_of, or ${path}/changes.`,
    });
  }
  const allowed = publicDatasets.map((dataset) => dataset.name).sort();
  throw invalidRequest({
    parameter,
    message: `There is no dataset "${typed}". Use one of: ${allowed.join(', ')}.`,
    allowed,
  });
}
