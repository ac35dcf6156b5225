import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that outlives the views that show it. */
export class Kept<Value> extends EventTarget {
  constructor(public value: Value) {
    super();
  }

  set(value: Value): void {
    this.value = value;
    this.dispatchEvent(new Event('change'));
  }
}

export function useKept<Value>(kept: Kept<Value>): Value {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const listener = (): void => redraw({});
    kept.addEventListener('change', listener);
    return () => kept.removeEventListener('change', listener);
  }, [kept]);
  return kept.value;
}
