import type { IgnoreRule } from '@fairfeed/contracts/security';
import { z } from 'zod';
import { readToml } from '../syntax/documents';
import { plainText } from '../syntax/lines';
import { shaped } from '../syntax/unreadable';

/** An ignore as a file has it. What it has beyond the service's rule stays on the machine. */
export interface Ignore extends IgnoreRule {
  group?: string;
  /** In place of `package`: a regular expression for the whole name. */
  pattern?: string;
}

export const expiry = z
  .union([z.date(), z.iso.date(), z.iso.datetime({ offset: true })], { error: 'Give a date, such as 2027-01-31' })
  .transform((date) => new Date(new Date(date).getTime()).toISOString())
  .optional();

/** osv-scanner reads its keys in any letter case. */
function lowerCased(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(lowerCased);
  if (typeof value !== 'object' || !value || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.toLowerCase(), lowerCased(inner)]));
}

function isPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

const optional = z
  .string()
  .trim()
  .optional()
  .transform((value) => value || undefined);
const OsvScanner = z.object({
  ignoredvulns: z
    .array(z.strictObject({ id: z.string().trim().min(1).max(100), ignoreuntil: expiry, reason: optional }))
    .default([]),
  packageoverrides: z
    .array(
      z
        .strictObject({
          ...{ name: optional, version: optional, ecosystem: optional, group: optional, reason: optional },
          nameisregex: z.boolean().optional(),
          ignore: z.boolean().optional(),
          vulnerability: z.object({ ignore: z.boolean().optional() }).optional(),
          license: z.unknown().optional(),
          effectiveuntil: expiry,
        })
        .refine(({ name = '', nameisregex }) => !nameisregex || isPattern(name), {
          error: 'The name is no regular expression',
        }),
    )
    .default([]),
});

/** Reads an osv-scanner.toml. An override that is only about licences ignores nothing. */
export function readOsvScannerIgnores(text: string): Ignore[] {
  const { ignoredvulns, packageoverrides } = shaped(OsvScanner, lowerCased(readToml(plainText(text))));
  return [
    ...ignoredvulns.map(({ id, ignoreuntil, reason }) => ({ id, until: ignoreuntil, reason })),
    ...packageoverrides
      .filter(({ ignore, vulnerability }) => ignore || vulnerability?.ignore)
      .map(({ name, nameisregex, version, ecosystem, group, effectiveuntil, reason }) => ({
        ...(nameisregex ? { pattern: name } : { package: name }),
        ...{ version, ecosystem, group, reason, until: effectiveuntil },
      })),
  ];
}
