import type { stackCheck } from '@fairfeed/contracts/security';
import type { JSX } from 'preact';
import { askWithToken, useSandbox, useTask, type Paid } from '../api';
import { usePrice } from '../catalog-prices';
import type { Report } from '../client';
import { Charge, Form, Notes, Progress, Table } from '../parts';
import { whole } from '../words';

const PATH = '/api/premium/stack-check';
const TONES = { GO: 'good', HOLD: 'warn', BLOCK: 'bad', info: 'soft', hold: 'warn', block: 'bad' };

async function check(files: File[]): Promise<Report> {
  const { buildReport, readRepository, requestOf } = await import('../client');
  const texts = new Map(await Promise.all(files.map(async (file) => [file.name, await file.text()] as const)));
  if (texts.size < files.length) throw new Error('Two of these files have one name. Check them one at a time.');
  const repository = readRepository({ list: () => [...texts.keys()], read: (path) => texts.get(path) ?? null });
  const known = [...repository.files.map(({ path }) => path), ...repository.unreadable.map(({ file }) => file)];
  const failures = [...texts.keys()]
    .filter((name) => !known.includes(name) && !/^(fairfeed|osv-scanner)\.toml$/.test(name))
    .map((name) => `${name} is not known as a lockfile, an SBOM or a gateway config.`);
  const now = new Date();
  const request = requestOf(repository.files, now);
  if (!request.packages.length && !request.models.length)
    return buildReport(repository, null, [...failures, 'These files name nothing that can be checked.'], now);
  const answer = await askWithToken<Paid<typeof stackCheck>>(PATH, { method: 'POST', body: JSON.stringify(request) });
  const stale = answer.stale ? ["The service's data is stale, so it may have missed something."] : [];
  return buildReport(repository, answer as Report['answer'], [...failures, ...stale], now);
}

const placeOf = ({ file, line }: { file: string; line: number | null }): string => (line ? `${file}:${line}` : file);

function Verdict({ gate, files, findings, unchecked, errors, answer }: Report): JSX.Element {
  const total = (field: 'packages' | 'models'): string => whole(files.reduce((sum, file) => sum + file[field], 0));
  return (
    <>
      <p class="card">
        <strong class={TONES[gate]}>{gate}</strong>. Packages read: {total('packages')}. Models read: {total('models')}.
      </p>
      <Notes
        heading="Could not check"
        notes={errors.map(({ file, message }) => (file ? `${file}: ${message}` : message))}
      />
      {findings.length > 0 && (
        <Table
          head={['Effect', 'Where', 'What', 'Move to']}
          rows={findings.map((finding) => [
            <strong key="effect" class={TONES[finding.effect]}>
              {finding.effect}
            </strong>,
            placeOf(finding),
            <>
              <code>{finding.package ? `${finding.package.name}@${finding.package.version}` : finding.model?.id}</code>{' '}
              {finding.detail}
            </>,
            finding.fix,
          ])}
        />
      )}
      <Notes
        heading="Not checked, which holds the gate"
        notes={unchecked.flatMap((each) =>
          each.effect === 'hold' ? `${placeOf(each)}, ${each.subject}: ${each.detail}` : [],
        )}
      />
      {answer?.billing && <Charge billing={answer.billing} />}
    </>
  );
}

export function Gate(): JSX.Element {
  const [report, run] = useTask<Report>('gate');
  const isSandbox = useSandbox();
  return (
    <>
      <p class="soft">
        Give npm or Python lockfiles, SBOMs, and LiteLLM or Portkey configs. They are read in your browser. Only names,
        versions, hosts and regions are sent, and never a key.
      </p>
      {isSandbox && <p class="warn">A sandbox's advisories may be invented, and then it cannot judge real packages.</p>}
      <Form
        action={`Check (${usePrice(PATH)})`}
        needsToken
        isBusy={report.isBusy}
        onFields={(_, files) => run(() => check(files))}
      >
        <label class="wide">
          Drop or pick the files
          <input type="file" name="files" multiple required />
        </label>
      </Form>
      <Progress of={report} />
      {report.value && <Verdict {...report.value} />}
    </>
  );
}
