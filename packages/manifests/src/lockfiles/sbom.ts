import type { Ecosystem } from '@fairfeed/contracts/packages';
import { PackageURL } from 'packageurl-js';
import { z } from 'zod';
import { MAX_NESTING, readJson } from '../syntax/documents';
import { indexLines, type LineOf } from '../syntax/lines';
import { shaped, Unreadable } from '../syntax/unreadable';
import { unchecked, type Entry } from './entry';

const COVERED = new Map<string, Ecosystem>([
  ['npm', 'npm'],
  ['pypi', 'PyPI'],
]);
const PURL_OR_NAME = /"(?:purl|referenceLocator|name)"\s{0,9}:\s{0,99}"([^"\n]{1,2000})"/g;

function parsePurl(purl: string): PackageURL | null {
  try {
    return PackageURL.fromString(purl.slice(0, 2000));
  } catch {
    return null;
  }
}

/** Only a package URL says which ecosystem a name belongs to. */
function entryOf(
  purl: string | null | undefined,
  stated: { name: string; version?: string | null },
  lineOf: LineOf,
): Entry {
  const line = lineOf(purl || stated.name);
  if (!purl)
    return unchecked(`${stated.name} (no package URL)`, 'ecosystem', line, { name: stated.name, ecosystem: 'unknown' });
  const parsed = parsePurl(purl);
  if (!parsed) return unchecked(purl, 'unreadable', line, { name: stated.name });
  const name = [parsed.namespace, parsed.name].filter(Boolean).join('/');
  const version = parsed.version ?? stated.version;
  const ecosystem = COVERED.get(parsed.type);
  if (!ecosystem)
    return unchecked(`${name}${version ? ` ${version}` : ''} (${parsed.type})`, 'ecosystem', line, {
      name,
      ecosystem: parsed.type,
    });
  // GitHub's export gives a manifest's range where there is no lockfile.
  if (!version || /^[\^~<>*]|[,|]|\.[*x]$/.test(version))
    return unchecked(`${name} ${version ?? ''}`.trim(), 'unpinned', line, { name });
  return { ecosystem, name, version, line };
}

const Components = z.array(
  z.object({
    type: z.string().optional(),
    name: z.string(),
    version: z.string().nullish(),
    purl: z.string().nullish(),
    components: z.unknown().optional(),
  }),
);
const CycloneDx = z.object({
  bomFormat: z.literal('CycloneDX'),
  metadata: z.object({ component: z.object({ components: z.unknown().optional() }).optional() }).optional(),
  components: z.unknown().optional(),
});

function readComponents(components: unknown, lineOf: LineOf, depth: number): Entry[] {
  if (depth > MAX_NESTING) throw new Unreadable(`Components are nested over ${MAX_NESTING} deep.`);
  return shaped(Components, components ?? []).flatMap((component) => {
    // Scanners also list the files that they read.
    const isPackage = component.purl || !['file', 'application'].includes(component.type ?? '');
    const own = isPackage ? [entryOf(component.purl, component, lineOf)] : [];
    return [...own, ...readComponents(component.components, lineOf, depth + 1)];
  });
}

export function readCycloneDx(text: string): Entry[] {
  const { metadata, components } = shaped(CycloneDx, readJson(text));
  const lineOf = indexLines(text, PURL_OR_NAME);
  return [metadata?.component?.components, components].flatMap((list) => readComponents(list, lineOf, 0));
}

const Spdx = z.object({
  spdxVersion: z.string(),
  documentDescribes: z.array(z.string()).default([]),
  relationships: z.array(z.object({ relationshipType: z.string(), relatedSpdxElement: z.string() })).default([]),
  packages: z
    .array(
      z.object({
        SPDXID: z.string().default(''),
        name: z.string(),
        versionInfo: z.string().nullish(),
        externalRefs: z.array(z.object({ referenceType: z.string(), referenceLocator: z.string() })).default([]),
      }),
    )
    .default([]),
});

export function readSpdx(text: string): Entry[] {
  const document = readJson(text) as { sbom?: unknown } | null;
  // GitHub's API wraps the document.
  const { packages, documentDescribes, relationships } = shaped(Spdx, document?.sbom ?? document);
  const described = relationships.filter(({ relationshipType }) => relationshipType === 'DESCRIBES');
  const roots = new Set([...documentDescribes, ...described.map(({ relatedSpdxElement }) => relatedSpdxElement)]);
  const lineOf = indexLines(text, PURL_OR_NAME);
  return packages.flatMap(({ SPDXID, name, versionInfo, externalRefs }) => {
    const purls = externalRefs.filter(({ referenceType }) => referenceType === 'purl');
    return (purls.length ? purls : [undefined]).map((purl) => {
      const entry = entryOf(purl?.referenceLocator, { name, version: versionInfo }, lineOf);
      return 'reason' in entry && roots.has(SPDXID) ? unchecked(name, 'local', entry.line) : entry;
    });
  });
}
