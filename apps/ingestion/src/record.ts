// `fairfeed record DIR` runs this: it saves today's upstream answers as a recording.
import { Network } from './collecting/upstream/network';
import { Recorder } from './collecting/upstream/recorder';
import { userAgent } from './collecting/upstream/upstreams';
import { trySources } from './running/check-sources';
import { offReasons } from './running/source-policy';
import { sources } from './sources/registry';

const [directory] = process.argv.slice(2);
if (!directory) throw new Error('Name the folder to record into.');

const off = offReasons(sources, { SOURCES: process.env.SOURCES?.split(/[\s,]+/) });
const chosen = sources.filter(({ id }) => !off.get(id));
const recorder = new Recorder(new Network(userAgent(process.env)), directory);
let failed = 0;
for await (const { id, outcome, problems } of trySources(chosen, recorder)) {
  if (outcome === 'failed') failed++;
  console.log(`${id}: ${outcome}${problems[0] ? ` (${problems[0]})` : ''}`);
}
const saved = await recorder.save();
console.log(`Saved ${saved} answers in ${directory}. ${failed} of ${chosen.length} sources failed.`);
process.exitCode = saved ? 0 : 1;
