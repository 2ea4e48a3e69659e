import { Pencil, Smile, Watch } from "lucide-preact";
import { useState } from "preact/hooks";
import { formatDay } from "@/browser/time";
import { Button, Card, IconButton, Loaded } from "@/components";
import { describeCheckIn } from "../health/CheckInForm";
import { addDays, daysBetween } from "../health/format";
import { describeDay, type Entry, useEntries } from "./records";

const FIRST_DAYS = 30;

function Lines({ checkIn, day }: Entry) {
  return (
    <>
      {checkIn && (
        <div class="journal-line">
          <Smile role="img" aria-label="Check-in" />
          <span>
            {describeCheckIn(checkIn)}
            {checkIn.note && <span class="journal-note">{checkIn.note}</span>}
          </span>
        </div>
      )}
      {day && (
        <div class="journal-line muted">
          <Watch role="img" aria-label="Watch estimates" />
          {describeDay(day)}
        </div>
      )}
    </>
  );
}

export function Entries(props: { earliest: string; latest: string; onOpen?(date: string): void }) {
  const { earliest, latest, onOpen } = props;
  const [span, setSpan] = useState(FIRST_DAYS);
  const first = addDays(latest, -Math.min(span - 1, daysBetween(earliest, latest)));
  const query = useEntries(first, latest);
  return (
    <Loaded query={query}>
      {(entries) => (
        <Card flush>
          <ul class="list" aria-label="Entries">
            {[...entries.keys()]
              .sort()
              .reverse()
              .map((date) => (
                <li key={date} class="health-line">
                  <div class="grow">
                    <h2 class="journal-date">{formatDay(date)}</h2>
                    <Lines {...entries.get(date)} />
                  </div>
                  {onOpen && (
                    <IconButton icon={Pencil} label={`Edit ${formatDay(date)}`} onClick={() => onOpen(date)} />
                  )}
                </li>
              ))}
          </ul>
          {first > earliest && (
            <div class="health-more">
              <Button variant="ghost" busy={query.loading} onClick={() => setSpan(span * 3)}>
                Show entries before {formatDay(first)}
              </Button>
            </div>
          )}
        </Card>
      )}
    </Loaded>
  );
}
