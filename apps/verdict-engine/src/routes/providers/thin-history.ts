import { billableIf, type Decision, type Grounds } from '../../answering';

/** With less, an uptime is only the state right now, which `/api/status` gives free. */
const FEWEST_OBSERVED_MINUTES = 60;

/** An answer made of uptimes is served whatever it rests on, and charged once one of them has been observed for long enough. */
export function billableIfObserved<Body>(
  uptimes: readonly { observed_minutes: number }[],
  body: Body,
  grounds: Grounds = {},
): Decision<Body> {
  const longest = Math.max(0, ...uptimes.map(({ observed_minutes }) => observed_minutes));
  const whyEmpty = `The status polls cover ${longest} minutes of this range. Under ${FEWEST_OBSERVED_MINUTES} is too little to tell an uptime, so it is free.`;
  return billableIf(longest >= FEWEST_OBSERVED_MINUTES, body, { ...grounds, whyEmpty });
}
