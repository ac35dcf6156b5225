/** Gives the line of a key's next occurrence, and then of its last again. Null if it has none. */
export type LineOf = (key: string) => number | null;

/** The parsers give no positions, so one pass notes the lines on which the pattern's first group matches. */
export function indexLines(text: string, pattern: RegExp): LineOf {
  const found = new Map<string, { lines: number[]; next: number }>();
  let line = 1;
  let lineEnd = text.indexOf('\n');
  for (const { 1: key, index } of text.matchAll(pattern)) {
    for (; lineEnd !== -1 && lineEnd < index; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    if (key === undefined) continue;
    const known = found.get(key);
    if (known) known.lines.push(line);
    else found.set(key, { lines: [line], next: 0 });
  }
  return (key) => {
    const known = found.get(key);
    return known?.lines[Math.min(known.next++, known.lines.length - 1)] ?? null;
  };
}

/** One line end, and no byte-order mark, however the file was saved. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r{1,2}\n|\r/g, '\n');
}
