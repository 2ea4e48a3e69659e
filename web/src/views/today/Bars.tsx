import type { LucideIcon } from "lucide-preact";
import { formatDay } from "@/browser/time";

export interface Bar {
  day: string;
  /** Zero or null is a gap. */
  value?: number | null;
  /** Shown in a gap. */
  instead?: { label: string; icon: LucideIcon };
}

interface Props {
  label: string;
  bars: Bar[];
  today: string;
  /** The value of a full bar, unless one is larger. */
  full: number;
  series: number;
  unit: string;
  format(value: number): string;
}

/** Seven days at a glance. It is plain markup, so that Today opens without the chart library. */
export function Bars({ label, bars, today, full, series, unit, format }: Props) {
  const tallest = Math.max(full, ...bars.map((each) => each.value ?? 0));
  return (
    <ol class="today-days" aria-label={label} style={{ "--bar": `var(--series-${series})` }}>
      {bars.map(({ day, value, instead }) => (
        <li key={day} aria-current={day === today ? "date" : undefined}>
          <span class="today-day-name">{formatDay(day, { weekday: "short" })}</span>
          <span class="today-bar" style={{ height: `${((value ?? 0) / tallest) * 3.5}rem` }} />
          {value ? (
            <span class="numeric">
              {format(value)}
              <span class="visually-hidden"> {unit}</span>
            </span>
          ) : (
            instead && <instead.icon role="img" aria-label={instead.label} />
          )}
        </li>
      ))}
    </ol>
  );
}
