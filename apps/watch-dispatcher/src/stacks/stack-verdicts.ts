import { randomUUID } from 'node:crypto';
import { ApiError, askMessages, ErrorBody, invalidRequest, type Ask } from '@fairfeed/contracts';
import { MAX_STACK_PACKAGES, stackVerdict, StackUnknown, type StackFinding } from '@fairfeed/contracts/history';
import { readPin, stackCheck, type CheckedPackage, type CheckFinding, type Gate } from '@fairfeed/contracts/security';
import type { StackSpec } from '@fairfeed/contracts/watches';
import type { Bus } from '@fairfeed/service-kit';
import { z } from 'zod';

export interface Verdict {
  findings: StackFinding[];
  unknowns: StackUnknown[];
  stale: boolean;
}

/** Some or all of a stack. `isRepository` says that its packages are a repository's, which stack-check judges. */
export interface Question extends Pick<StackSpec, 'packages' | 'models' | 'providers' | 'deployments' | 'ignore'> {
  isRepository: boolean;
}

/** The verdict from data no older than a capture. Rejects with the engine's own refusal. */
export type StackVerdicts = (question: Question, seenCapture: number) => Promise<Verdict>;

export function isRepository({ repository, ignore, deployments, packages }: StackSpec): boolean {
  return Boolean(repository ?? ignore ?? deployments) || packages.length > MAX_STACK_PACKAGES;
}

export function gateOf({ findings, unknowns }: Omit<Verdict, 'stale'>): Gate {
  const effects = findings.map(({ effect }) => effect);
  return effects.includes('block') ? 'BLOCK' : effects.includes('hold') || unknowns.length ? 'HOLD' : 'GO';
}

const stale = z.boolean().default(false);
const VerdictAnswer = stackVerdict.response.pick({ findings: true, unknowns: true }).extend({ stale });
const CheckAnswer = stackCheck.response.pick({ findings: true, unchecked: true }).extend({ stale });

function asStackFinding({
  kind,
  effect,
  subject,
  ids,
  sunset_on,
  exploited,
  fix,
  detail,
  package: named,
  model,
}: CheckFinding): StackFinding {
  const mark = ids.find((id) => id.startsWith('CVE-')) ?? ids[0] ?? sunset_on ?? 'undated';
  const name = named && kind !== 'lookalike' ? `${named.name}@${fix}` : fix;
  return {
    id: [kind, subject, model?.host, model?.region, mark, exploited && 'exploited', effect].filter(Boolean).join(':'),
    kind: kind === 'malware' ? 'flaw' : kind,
    ...{ subject, effect, detail },
    replacement:
      fix && name ? { kind: named ? 'version' : 'model', name, why: 'The fix that stack-check names.' } : null,
  };
}

/** A name with no prefix is looked up in both ecosystems. */
function packagesOf(pins: readonly string[]): CheckedPackage[] {
  return pins.flatMap((typed) => {
    const { name, version, ecosystems } = readPin(typed);
    if (!version) throw invalidRequest({ parameter: 'spec.packages', message: `Give "${typed}" a version.` });
    return ecosystems
      .filter((each) => each === 'npm' || !name.startsWith('@'))
      .map((ecosystem) => ({ ecosystem, name, version }));
  });
}

export function askEngine(bus: Bus): StackVerdicts {
  async function ask(request: Pick<Ask, 'endpoint' | 'query' | 'bytes' | 'seenCapture'>): Promise<unknown> {
    const { status, bytes } = await bus.request(askMessages['verdict-engine'], {
      ...request,
      requestId: randomUUID(),
      caller: { address: '' },
    });
    const body: unknown = JSON.parse(new TextDecoder().decode(bytes));
    if (status === 200) return body;
    const { error, message, ...fields } = ErrorBody.parse(body);
    throw new ApiError(error, message, fields);
  }

  async function byVerdict(query: Record<string, string[]>, seenCapture: number): Promise<Verdict> {
    try {
      return VerdictAnswer.parse(await ask({ endpoint: stackVerdict.id, query, seenCapture }));
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== 'no_recognized_stack') throw error;
      return { findings: [], unknowns: z.array(StackUnknown).parse(error.fields.unknowns), stale: false };
    }
  }

  async function byCheck(
    { packages: pins, deployments: models, ignore }: Question,
    seenCapture: number,
  ): Promise<Verdict> {
    const packages = packagesOf(pins);
    const bytes = Buffer.from(JSON.stringify({ packages, models, ignore }));
    const answer = CheckAnswer.parse(await ask({ endpoint: stackCheck.id, query: {}, bytes, seenCapture }));
    // A version that only one ecosystem can read says which of the two was meant.
    const left = new Map<string, number>();
    const count = ({ name, version }: CheckedPackage, step: number): unknown =>
      left.set(`${name} ${version}`, (left.get(`${name} ${version}`) ?? 0) + step);
    for (const each of packages) count(each, 1);
    for (const { package: named } of answer.unchecked) if (named) count(named, -1);
    const unknowns = answer.unchecked
      .filter(({ package: named }) => !named || !left.get(`${named.name} ${named.version}`))
      .map(({ package: named, subject, detail }): StackUnknown => ({
        kind: named ? 'package' : 'model',
        subject,
        reason: detail,
      }));
    const findings = new Map(answer.findings.map(asStackFinding).map((finding) => [finding.id, finding]));
    return { findings: [...findings.values()], unknowns, stale: answer.stale };
  }

  return async (question, seenCapture) => {
    const { models, providers, deployments = [] } = question;
    const packages = question.isRepository ? [] : question.packages;
    const parts = await Promise.all([
      ...(models.length + providers.length + packages.length
        ? [byVerdict({ models, providers, packages }, seenCapture)]
        : []),
      ...(question.isRepository && question.packages.length + deployments.length
        ? [byCheck(question, seenCapture)]
        : []),
    ]);
    return {
      findings: parts.flatMap(({ findings }) => findings),
      unknowns: parts.flatMap(({ unknowns }) => unknowns),
      stale: parts.some((part) => part.stale),
    };
  };
}
