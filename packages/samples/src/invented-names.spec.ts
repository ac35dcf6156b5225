import { strFromU8, unzipSync } from 'fflate';
import * as areas from './areas';
import { FACT_URLS } from './facts/fact-answers';

const REAL_NAMES =
  /openai(?!-typo)|anthropic|claude(?!bot)|groq|gemini|mistral|cohere|nvidia|langchain|langflow|litellm|vllm|n8n|palantir|anduril|skydio|CVE-2\d{3}|CIK\d|"TAO"/i;

function textOf(body): string {
  if (!ArrayBuffer.isView(body)) return JSON.stringify(body);
  return Object.values(unzipSync(body as Uint8Array)).reduce((text, file) => text + strFromU8(file), '');
}

function realNamesIn(cast) {
  const samples = Object.values(areas).flatMap((area) => Object.values(area));
  return samples
    .flatMap((sample) => sample(new Date(), cast))
    .filter(({ url }) => !FACT_URLS.includes(url))
    .flatMap(({ url, body }) => REAL_NAMES.exec(url + textOf(body))?.map((name) => `${name} in ${url}`) ?? []);
}

test('the samples that the sandbox serves name no real provider, package, flaw or company', () => {
  expect(realNamesIn((_, invented) => invented)).toEqual([]);
  expect(realNamesIn((standIn) => standIn).length).toBeGreaterThan(50);
});
