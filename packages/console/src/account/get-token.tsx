import type { JSX } from 'preact';
import { token, useSandbox, useTask } from '../api';
import { useKept } from '../kept';
import { Progress } from '../parts';

export function GetToken(): JSX.Element | null {
  const isSandbox = useSandbox();
  const [trial, run] = useTask('throwaway-trial');
  if (useKept(token)) return trial.value ? <p role="status">You have a token with trial credits.</p> : null;
  if (!isSandbox) return <p>{location.hash !== '#account' && <a href="#account">Get a token</a>}</p>;
  return (
    <>
      <button onClick={() => run(async () => (await import('./wallet')).takeThrowawayTrial())}>
        Get a free sandbox token
      </button>
      <Progress of={trial} />
    </>
  );
}
