import type { Billing } from '@fairfeed/contracts';
import type { ComponentChildren, JSX } from 'preact';
import { rememberToken, token, type Loading } from './api';
import { useKept } from './kept';

/** Announced to screen readers as it changes. */
export function Progress({ of }: { of: Loading<unknown> }): JSX.Element {
  return (
    <p role="status" class={of.error ? 'bad' : 'soft'}>
      {of.error ?? (of.isBusy ? 'Loading…' : '')}
    </p>
  );
}

/** Every token field shows the one token that is sent. */
export function TokenField(): JSX.Element {
  return (
    <label>
      Token
      <input
        type="password"
        autocomplete="off"
        placeholder="svc_live_…"
        value={useKept(token)}
        onInput={(event) => rememberToken(event.currentTarget.value)}
      />
    </label>
  );
}

interface FormProps {
  action: string;
  isBusy?: boolean;
  needsToken?: boolean;
  onFields(fields: Record<string, string>, files: File[]): void;
  children?: ComponentChildren;
}

export function Form({ action, isBusy = false, needsToken, onFields, children }: FormProps): JSX.Element {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const entries = [...new FormData(event.currentTarget)];
        onFields(
          Object.fromEntries(entries.filter(([, value]) => typeof value === 'string' && value)) as Record<
            string,
            string
          >,
          entries.flatMap(([, value]) => (value instanceof File && value.name ? value : [])),
        );
      }}
    >
      {children}
      {needsToken && <TokenField />}
      {/* An answer can arrive between the two clicks of a double click. */}
      <button aria-disabled={isBusy} onClick={(event) => event.detail > 1 && event.preventDefault()}>
        {action}
      </button>
    </form>
  );
}

export function Choice({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: readonly string[];
}): JSX.Element {
  return (
    <label>
      {label}
      <select name={name}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

export function Field({
  label,
  name,
  value,
  hint,
}: {
  label: string;
  name: string;
  value?: string;
  hint?: string;
}): JSX.Element {
  return (
    <label>
      {label}
      <input name={name} defaultValue={value} placeholder={hint} />
    </label>
  );
}

/** It stands above an answer, so that nobody acts on old data unawares. */
export function Stale({ of }: { of?: { stale?: true } }): JSX.Element | null {
  return of?.stale ? <p class="warn">This answer rests on stale data, and was free.</p> : null;
}

export function Charge({ billing }: { billing: Billing }): JSX.Element {
  return (
    <p class="soft">
      {billing.no_charge_reason
        ? `Free (${billing.no_charge_reason.replaceAll('_', ' ')})`
        : `Charged ${billing.credits_charged}`}
      ; {billing.credits_remaining} credits left. <a href="#receipts">Check the receipt</a>
    </p>
  );
}

export function Notes({ heading, notes }: { heading: string; notes: readonly string[] }): JSX.Element | null {
  if (!notes.length) return null;
  return (
    <>
      <h3>{heading}</h3>
      <ul>
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  );
}

interface TableProps {
  head: string[];
  rows: ComponentChildren[][];
  /** Makes the headings buttons. */
  sorting?: { column: number; isDescending: boolean; onSort(column: number): void };
}

export function Table({ head, rows, sorting }: TableProps): JSX.Element {
  const order = sorting?.isDescending ? 'descending' : 'ascending';
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label={`Table: ${head.join(', ')}`}>
      <table>
        <thead>
          <tr>
            {head.map((name, column) => (
              <th key={name} scope="col" aria-sort={column === sorting?.column ? order : undefined}>
                {sorting ? (
                  <button class="plain" onClick={() => sorting.onSort(column)}>
                    {name}
                  </button>
                ) : (
                  name
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
