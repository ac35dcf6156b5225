import type { Answered, Http, RequestOptions } from '../collecting/upstream/http';

const MIB = 1024 * 1024;

/** One bounded try at a file of a site that someone else runs. Any status is an answer. */
export function fetchSiteFile(
  http: Http,
  url: string,
  maxMib: number = 1,
  options: RequestOptions = {},
): Promise<Answered> {
  return http.get(url, {
    untrusted: true,
    allowStatus: 'any',
    attempts: 1,
    timeoutMs: 10_000,
    maxBytes: maxMib * MIB,
    ...options,
  });
}

export const textOf = ({ body }: Answered): string => new TextDecoder().decode(body);

export const isSuccess = ({ status }: Answered): boolean => status >= 200 && status < 300;

/** A refusal such as 403 or 429 says nothing about the file. */
export const isAbsent = ({ status }: Answered): boolean => status === 404 || status === 410;

/** Many sites answer every path with their own page. A Markdown file may open with a tag too, but not with these. */
export const isHtmlPage = (text: string): boolean =>
  /<(!doctype html|html|head|body)[\s>]/i.test(text.trimStart().slice(0, 1000)) && text.trimStart().startsWith('<');

/** Whether the text is a JSON object with any of these members. */
export function isJsonWith(text: string, members: readonly string[]): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && members.some((member) => member in value);
  } catch {
    return false;
  }
}

/** True, false, or null where the site gave no clear answer. */
export function presence(answer: Answered | undefined, isTheFile: (text: string) => boolean): boolean | null {
  if (answer && isSuccess(answer)) return isTheFile(textOf(answer));
  return answer && isAbsent(answer) ? false : null;
}
