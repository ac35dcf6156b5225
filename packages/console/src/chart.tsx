import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';

const HEIGHT = 320;

const DARK = matchMedia('(prefers-color-scheme: dark)');

/** A colour of the theme, looked up at each drawing, since the theme can change. */
export const themed = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);
export const stepped = uPlot.paths.stepped?.({ align: 1 });

interface ChartProps {
  /** For those who cannot see it. The same figures follow it in a table. */
  label: string;
  data: uPlot.AlignedData;
  series: uPlot.Series[];
  scales: uPlot.Scales;
  axes: [uPlot.Axis, uPlot.Axis];
}

export function Chart({ label, data, series, scales, axes }: ChartProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const styled = axes.map((axis) => ({
      stroke: themed('soft'),
      grid: { stroke: themed('line'), width: 1 },
      ticks: { show: false },
      ...axis,
    }));
    const tzDate = (seconds: number): Date => uPlot.tzDate(new Date(seconds * 1000), 'Etc/UTC');
    const plot = new uPlot(
      { width: element.clientWidth, height: HEIGHT, series, scales, axes: styled, tzDate },
      data,
      element,
    );
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    const redraw = (): void => plot.redraw(false, true);
    DARK.addEventListener('change', redraw);
    return () => {
      DARK.removeEventListener('change', redraw);
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify(data)]);
  return (
    <div class="card">
      <div ref={frame} role="img" aria-label={label} />
    </div>
  );
}
