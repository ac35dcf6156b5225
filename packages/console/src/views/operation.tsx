import type { JSX } from 'preact';
import { send, useTask, type Answered } from '../api';
import { download, Form, Progress } from '../parts';
import { credits } from '../words';

const SHOWN_CHARACTERS = 50_000;

export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

type Content = Record<string, { schema: Schema; example?: unknown }>;

export interface Operation {
  path: string;
  method: string;
  summary: string;
  description?: string;
  tags: string[];
  security: object[];
  parameters: { name?: string; required?: boolean; description?: string; schema?: Schema; example?: unknown }[];
  requestBody?: { content: Content };
  responses: { 200: { content: Content } };
  'x-credits': number;
}

export const priceOf = (operation: Operation): string => credits(operation['x-credits']);

const takesToken = ({ security }: Operation): boolean => security.length > 0;

/** These end something that cannot be had back. */
const isFinal = ({ method, path }: Operation): boolean => method === 'DELETE' || /\/(revoke|recover)$/.test(path);

function typeOf(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ');
  return (
    schema.enum?.join(' | ') ??
    (schema.items ? `list of ${typeOf(schema.items)}` : [schema.type ?? 'any'].flat().join(' or '))
  );
}

/** The reference's text is plain, but for names in backticks. */
function Prose({ text = '' }: { text?: string }): JSX.Element {
  return <>{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

function Fields({ of }: { of: Schema }): JSX.Element | null {
  const inner = of.items ? [of.items] : (of.anyOf ?? of.oneOf);
  if (inner)
    return (
      <>
        {inner.map((schema, index) => (
          <Fields key={index} of={schema} />
        ))}
      </>
    );
  if (!of.properties) return null;
  return (
    <ul class="fields">
      {Object.entries(of.properties).map(([name, schema]) => (
        <li key={name}>
          <code>{name}</code>{' '}
          <span class="soft">
            {typeOf(schema)}. <Prose text={schema.description} />
          </span>
          <Fields of={schema} />
        </li>
      ))}
    </ul>
  );
}

function call(operation: Operation, { $body: body, ...fields }: Record<string, string>): Promise<Answered<unknown>> {
  const { path, method } = operation;
  const query = new URLSearchParams(fields);
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => {
    query.delete(name);
    return encodeURIComponent(fields[name] ?? '');
  });
  return send(`${filled}?${query}`, { method, body, withToken: takesToken(operation) });
}

export function OperationDetails({ operation }: { operation: Operation }): JSX.Element {
  const [answer, run] = useTask<Answered<unknown>>(`${operation.method} ${operation.path}`);
  const [request] = Object.values(operation.requestBody?.content ?? {});
  const [response] = Object.values(operation.responses[200].content);
  const shown = answer.value && (answer.value.body ? JSON.stringify(answer.value.body, null, 2) : answer.value.text);
  return (
    <>
      <Form
        action={`Call (${priceOf(operation)})`}
        needsToken={takesToken(operation)}
        isBusy={answer.isBusy}
        onFields={(fields) => {
          if (!isFinal(operation) || confirm(`${operation.summary}\n\nGo on?`)) run(() => call(operation, fields));
        }}
      >
        {operation.parameters.map(
          ({ name, required, description, schema = {}, example }) =>
            name && (
              <label key={name}>
                <span>
                  <code>{name}</code>
                  {required && ' (required)'}{' '}
                  <span class="soft">
                    <Prose text={description} />
                  </span>
                </span>
                {schema.enum ? (
                  <select name={name} required={required}>
                    {['', ...schema.enum.map(String)].map((value) => (
                      <option key={value} value={value} {...{ defaultSelected: value === String(example ?? '') }}>
                        {value || (schema.default === undefined ? '' : `default: ${String(schema.default)}`)}
                      </option>
                    ))}
                  </select>
                ) : (
                  <input
                    name={name}
                    required={required}
                    defaultValue={String(example ?? '')}
                    placeholder={String(schema.default ?? (schema.format === 'date' ? 'YYYY-MM-DD' : typeOf(schema)))}
                  />
                )}
              </label>
            ),
        )}
        {request && (
          <label class="wide">
            Body
            <textarea
              name="$body"
              rows={6}
              defaultValue={
                typeof request.example === 'string' ? request.example : JSON.stringify(request.example ?? {}, null, 2)
              }
            />
          </label>
        )}
      </Form>
      <Progress of={answer} />
      {shown && (
        <>
          <strong class={answer.value?.status === 200 ? 'good' : 'bad'}>HTTP {answer.value?.status}</strong>
          <pre tabIndex={0}>
            {shown.slice(0, SHOWN_CHARACTERS)}
            {shown.length > SHOWN_CHARACTERS && '\n… cut here; download the answer for the rest.'}
          </pre>
          <button
            class="plain"
            onClick={() => download(`answer.${answer.value?.body ? 'json' : 'txt'}`, answer.value?.text ?? '')}
          >
            Download the answer
          </button>
        </>
      )}
      {operation.description && (
        <details open>
          <summary>Its rules</summary>{' '}
          {operation.description.split('\n\n').map((paragraph) => (
            <p key={paragraph}>
              <Prose text={paragraph} />
            </p>
          ))}
        </details>
      )}
      {request?.schema.properties && (
        <details>
          <summary>Fields of the body</summary>
          <Fields of={request.schema} />
        </details>
      )}
      {response?.schema.properties && (
        <details>
          <summary>Fields of the answer</summary>
          <Fields of={response.schema} />
        </details>
      )}
    </>
  );
}
