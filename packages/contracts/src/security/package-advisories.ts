import { z } from 'zod';
import { defineEndpoint, free } from '../core/endpoint';
import { limit, text } from '../core/input';
import { Ecosystem, ecosystemInput } from '../packages/names';
import { Advisory } from './ai-cves';
import { PACKAGE_SECURITY_DATA } from './package-gates';

export const packageAdvisories = defineEndpoint({
  path: '/api/security/osv/package',
  summary: "List one package's advisories in OSV, newest first. It judges no version.",
  access: free,
  datasets: PACKAGE_SECURITY_DATA,
  query: z.object({ package: text(214), ecosystem: ecosystemInput, limit: limit(25, 50) }),
  aliases: { name: 'package' },
  response: z.object({
    package: z.string(),
    ecosystem: Ecosystem,
    total: z.int().describe('Flaws, each counted once under all its ids. None is no proof of safety.'),
    advisories: z.array(
      Advisory.omit({ cve_ids: true, affected_products: true, ecosystems: true }).extend({ malware: z.boolean() }),
    ),
  }),
  example: () => ({ query: { package: 'langflow', ecosystem: 'PyPI', limit: 5 } }),
});
