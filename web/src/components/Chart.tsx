/** Bars and lines over named points. Import it from here, not from the index, so that uPlot stays out of the first load. */
import "uplot/dist/uPlot.min.css";
import "./chart.css";
import { useEffect, useRef, useState } from "preact/hooks";
import UPlot from "uplot";
import { preferences } from "@/store/preferences";

export interface Series {
  label: string;
  kind: "bars" | "line";
  /** One for each point. Null is a gap, and is drawn as one. */
  values: (number | null)[];
  /** Which --series colour; by default its position. */
  colour?: 1 | 2 | 3 | 4;
  /** Paler, for what is planned and lies behind what was done. */
  faint?: boolean;
}

interface ChartProps {
  /** What the chart shows, for screen readers, which get the figures as a table. */
  label: string;
  points: string[];
  series: Series[];
  format?(value: number): string;
  /** For the axis, if `format` is too long. */
  formatAxis?(value: number): string;
  height?: number;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const colourOf = (series: Series, index: number) => `var(--series-${series.colour ?? (index % 4) + 1})`;

/** A canvas cannot read custom properties. */
function resolved(host: HTMLElement, colour: string): string {
  host.style.color = colour;
  return getComputedStyle(host).color;
}

function draw(host: HTMLElement, props: ChartProps, onPoint: (index: number | undefined) => void): UPlot {
  const { points, series, height = 180, format = String, formatAxis = format } = props;
  const font = `12px ${getComputedStyle(host).fontFamily}`;
  const axis = { stroke: resolved(host, "var(--muted)"), font, ticks: { show: false } };
  const fromZero = series.some((each) => each.kind === "bars");
  const options: UPlot.Options = {
    width: host.clientWidth,
    height,
    legend: { show: false },
    padding: [8, 16, 0, 0],
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: [-0.5, points.length - 0.5] },
      y: fromZero ? { range: (_, __, max) => [0, (max || 1) * 1.08] } : {},
    },
    axes: [
      {
        ...axis,
        size: 28,
        space: 64,
        incrs: [1, 2, 3, 4, 7, 14, 28, 56, 91, 182, 364, 1_000, 10_000],
        grid: { show: false },
        values: (_, splits) => splits.map((index) => points[index] ?? ""),
      },
      {
        ...axis,
        size: (_, values) => 16 + 7 * Math.max(1, ...(values ?? []).map((value) => value.length)),
        space: 36,
        grid: { stroke: resolved(host, "var(--line)"), width: 1 },
        values: (_, splits) => splits.map((value) => formatAxis(value)),
      },
    ],
    series: [
      {},
      ...series.map((each, index): UPlot.Series => {
        const full = resolved(host, colourOf(each, index));
        const colour = each.faint ? full.replace("rgb(", "rgba(").replace(")", ", 0.35)") : full;
        const bars = UPlot.paths.bars?.({ size: [0.7, 44], radius: [0.15, 0] });
        return each.kind === "bars"
          ? { paths: bars, fill: colour, width: 0, points: { show: false } }
          : { stroke: colour, width: 2, points: { show: true, size: points.length > 60 ? 3 : 6, fill: colour } };
      }),
    ],
    hooks: { setCursor: [(plot) => onPoint(plot.cursor.idx ?? undefined)] },
  };
  return new UPlot(options, [points.map((_, index) => index), ...series.map((each) => each.values)], host);
}

export function Chart(props: ChartProps) {
  const { label, points, series, format = String, height = 180 } = props;
  const host = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const [dark, setDark] = useState(prefersDark.matches);
  const shown = (value: number | null | undefined) => (value == null ? "no data" : format(value));

  useEffect(() => {
    const element = host.current;
    if (!element) return;
    const plot = draw(element, props, setPointed);
    const resizes = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    resizes.observe(element);
    const followScheme = () => setDark(prefersDark.matches);
    prefersDark.addEventListener("change", followScheme);
    return () => {
      prefersDark.removeEventListener("change", followScheme);
      resizes.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([points, series]), dark, preferences.value.theme]);

  return (
    <figure class="chart">
      <div ref={host} class="chart-plot" style={{ height: `${height}px` }} aria-hidden />
      <div class="chart-key" aria-hidden>
        {series.map((each, index) => (
          <span key={each.label}>
            <i style={{ background: colourOf(each, index), opacity: each.faint ? 0.35 : 1 }} />
            {each.label} {pointed !== undefined && <strong>{shown(each.values[pointed])}</strong>}
          </span>
        ))}
        {pointed !== undefined && <span>{points[pointed]}</span>}
      </div>
      <div class="visually-hidden">
        <table>
          <caption>{label}</caption>
          <thead>
            <tr>
              <th scope="col">When</th>
              {series.map((each) => (
                <th key={each.label} scope="col">
                  {each.label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map((point, index) => (
              <tr key={index}>
                <th scope="row">{point}</th>
                {series.map((each) => (
                  <td key={each.label}>{shown(each.values[index])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  );
}
