// `fairfeed record DIR` runs this: it saves today's upstream answers as a recording.
import { sources } from './sources/registry';
import { recordSources } from './running/record-sources';
import { offReason } from './running/source-policy';
import { Network } from './collecting/upstream/network';
import { Recorder } from './collecting/upstream/recorder';
import { userAgent } from './collecting/upstream/upstreams';

const [directory] = process.argv.slice(2);
if (!directory) throw new Error('Name the folder to record into.');

const chosen = sources.filter((source) => !offReason(source, { SOURCES: process.env.SOURCES?.split(/[\s,]+/) }));
const recorder = new Recorder(new Network(userAgent(process.env)), directory);
const failed = await recordSources(chosen, recorder, console.log);
const saved = await recorder.save();
console.log(`Saved ${saved} answers in ${directory}. ${failed} of ${chosen.length} sources failed.`);
process.exitCode = saved ? 0 : 1;
