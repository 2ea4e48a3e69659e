import { CalendarRange, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { formatDay } from "@/browser/time";
import { Button, Card, Stat } from "@/components";
import { ActivityDialog } from "../health/ActivityDialog";
import { addDays, amount, distance, hours, SPORTS } from "../health/format";
import { inSample } from "../health/viewing";
import type { Morning } from "./Today";

function Days({ date, week, profile: { units } }: Morning) {
  const days = [0, 1, 2, 3, 4, 5, 6].map((number) => {
    const day = addDays(week.start, number);
    const done = week.activities.filter((each) => each.date === day);
    const metres = done.reduce((sum, each) => sum + (each.sport === "run" ? (each.distance_m ?? 0) : 0), 0);
    return { day, metres, sport: done[0] && SPORTS[done[0].sport] };
  });
  // A short run alone in the week should not look like a long one.
  const tallest = Math.max(12_000, ...days.map((each) => each.metres));
  return (
    <ol class="today-days" aria-label="Day by day">
      {days.map(({ day, metres, sport }) => (
        <li key={day} aria-current={day === date ? "date" : undefined}>
          <span class="today-day-name">{formatDay(day, { weekday: "short" })}</span>
          <span class="today-bar" style={{ height: `${(metres / tallest) * 3.5}rem` }} />
          {metres > 0 && (
            <span class="numeric">
              {amount(metres, units)}
              <span class="visually-hidden"> {units}</span>
            </span>
          )}
          {!metres && sport && <sport.icon role="img" aria-label={sport.label} />}
        </li>
      ))}
    </ol>
  );
}

export function Week(morning: Morning) {
  const { runs, usual_distance_m: usual } = morning.week;
  const { units } = morning.profile;
  const [logging, setLogging] = useState(false);
  const log = !inSample() && (
    <Button small icon={Plus} onClick={() => setLogging(true)}>
      Log activity
    </Button>
  );
  return (
    <Card title="This week" icon={CalendarRange} actions={log}>
      {runs.count ? (
        <div class="stats">
          <Stat
            label="Distance"
            value={runs.distance_m ? amount(runs.distance_m, units) : "–"}
            unit={units}
            hint={usual && `usually ${distance(usual, units, 0)}`}
          />
          <Stat label="Runs" value={runs.count} />
          <Stat label="Time" value={runs.duration_s ? hours(runs.duration_s / 60).replace(/(h \d+) min/, "$1") : "–"} />
        </div>
      ) : (
        <p class="muted small">
          No runs recorded yet this week.{usual && ` Lately you have run about ${distance(usual, units, 0)} a week.`}
        </p>
      )}
      {morning.has_activities && <Days {...morning} />}
      {logging && <ActivityDialog units={units} today={morning.date} onClose={() => setLogging(false)} />}
    </Card>
  );
}
