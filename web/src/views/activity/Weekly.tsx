import { ChartColumn } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Schemas, useQuery } from "@/api";
import { formatDay } from "@/browser/time";
import { Card, Choice, Loaded, Stat } from "@/components";
import { amount, daysBetween, decimal, distance, METRES, SPORTS, type Sport, type Units } from "../health/format";
import { LazyChart } from "../health/LazyChart";
import { type Viewer, whose } from "../health/viewing";

const MOST_WEEKS = 1_100;
const RANGES = [
  { value: "12", label: "12 weeks" },
  { value: "52", label: "Year" },
  { value: "all", label: "All" },
] as const;

function Figures({ weeks, units }: { weeks: Schemas["WeekVolume"][]; units: Units }) {
  const recorded = weeks.flatMap((week) => week.distance_m ?? []);
  if (!recorded.length) return <p class="muted small">No distance is recorded in these weeks.</p>;
  const finished = weeks.slice(0, -1).flatMap((week) => week.distance_m ?? []);
  const mean = finished.reduce((sum, each) => sum + each, 0) / finished.length;
  const shown = (metres?: number | null) => (metres ? { value: amount(metres, units), unit: units } : { value: "–" });
  const dates = { day: "numeric", month: "short", year: weeks.length > 52 ? "2-digit" : undefined } as const;
  const values = weeks.map((week) => week.distance_m && week.distance_m / METRES[units]);
  return (
    <>
      <div class="stats">
        <Stat label="This week" {...shown(weeks.at(-1)?.distance_m)} />
        <Stat label="Average" {...shown(mean)} hint="skips empty weeks" />
        <Stat label="Biggest" {...shown(Math.max(...recorded))} />
      </div>
      <LazyChart
        label="Distance in each week, from Monday"
        points={weeks.map((week) => formatDay(week.start, dates))}
        series={[{ label: `Distance (${units})`, kind: "bars", values }]}
        format={(value) => distance(value * METRES[units], units)}
        formatAxis={decimal}
      />
    </>
  );
}

export function Weekly({ viewer, sport, first, last }: { viewer: Viewer; sport: Sport; first: string; last: string }) {
  const lapsed = daysBetween(last, viewer.today) > 11 * 7;
  const [range, setRange] = useState<(typeof RANGES)[number]["value"]>(lapsed ? "all" : "12");
  const all = Math.min(MOST_WEEKS, Math.max(12, Math.ceil(daysBetween(first, viewer.today) / 7) + 1));
  const count = range === "all" ? all : Number(range);
  const query = useQuery("/activities/weeks", { query: { ...whose(), sport, count } });
  return (
    <Card
      title={`Weekly distance: ${SPORTS[sport].label.toLowerCase()}`}
      icon={ChartColumn}
      actions={<Choice label="Range" hideLabel value={range} options={RANGES} onValue={setRange} />}
    >
      <Loaded query={query}>{({ weeks }) => <Figures weeks={weeks} units={viewer.units} />}</Loaded>
    </Card>
  );
}
