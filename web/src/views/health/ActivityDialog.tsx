import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { ApiError, api } from "@/api";
import { formatDay } from "@/browser/time";
import { Button, confirm, Dialog, Form, Select, Stat, TextField, toast } from "@/components";
import { timeOfDay } from "./ActivityLine";
import {
  type Activity,
  clock,
  DECIMAL_FIELD,
  joined,
  length,
  METRES,
  rate,
  SOURCES,
  SPORT_OPTIONS,
  SPORTS,
  typedNumber,
  type Units,
} from "./format";

interface Props {
  /** As it was when the dialog opened. Without one, a new activity is logged. */
  activity?: Activity;
  units: Units;
  today: string;
  sample?: boolean;
  onClose(): void;
}

function draftOf({ activity, units, today }: Props) {
  const seconds = activity?.duration_s ?? 0;
  return {
    sport: activity?.sport ?? "run",
    name: activity?.name ?? "",
    date: activity?.date ?? today,
    start: activity?.start?.slice(0, 5) ?? "",
    distance: activity?.distance_m ? String(Number((activity.distance_m / METRES[units]).toFixed(2))) : "",
    hours: String(Math.floor(seconds / 3600) || ""),
    minutes: String(Math.floor(seconds / 60) % 60 || ""),
    seconds: String(seconds % 60 || ""),
    pulse: String(activity?.average_heart_rate ?? ""),
  };
}

function bodyOf(draft: ReturnType<typeof draftOf>, units: Units) {
  const [hours, minutes, seconds] = [Number(draft.hours), Number(draft.minutes), Number(draft.seconds)];
  return {
    sport: draft.sport,
    name: draft.name,
    date: draft.date,
    start: draft.start || null,
    distance_m: Math.round((typedNumber(draft.distance) ?? 0) * METRES[units]) || null,
    duration_s: hours * 3600 + minutes * 60 + seconds || null,
    average_heart_rate: typedNumber(draft.pulse),
  };
}

function RemoveButton({ activity, onClose }: { activity: Activity; onClose(): void }) {
  async function remove(): Promise<void> {
    const body = "It goes from your records and totals. A planned session linked to it stays completed.";
    if (!(await confirm({ title: "Remove this activity?", body, action: "Remove", danger: true }))) return;
    await api.delete("/activities/{activity_id}", { params: { activity_id: activity.id } });
    onClose();
    toast("Activity removed.");
  }
  return (
    <Button variant="ghost" icon={Trash2} onClick={remove}>
      Remove
    </Button>
  );
}

function Editor(props: Props) {
  const { activity, units, today, onClose } = props;
  const [draft, setDraft] = useState(draftOf(props));
  const field = (name: Exclude<keyof typeof draft, "sport">) => ({
    value: draft[name],
    onValue: (value: string) => setDraft((before) => ({ ...before, [name]: value })),
  });
  const body = bodyOf(draft, units);

  async function save(): Promise<void> {
    if (!body.distance_m && !body.duration_s) throw new ApiError("incomplete", "Give a distance, a time or both.");
    if (activity) {
      // Only what was edited is sent, so that a distance is not rounded by being shown.
      const shown: Record<string, unknown> = bodyOf(draftOf(props), units);
      const edited = Object.fromEntries(Object.entries(body).filter(([name, value]) => value !== shown[name]));
      const params = { activity_id: activity.id };
      await api.patch("/activities/{activity_id}", { params, body: { ...edited, if_updated_at: activity.updated_at } });
    } else {
      await api.post("/activities", { body });
    }
    onClose();
    toast(activity ? "Activity corrected." : "Activity logged.");
  }

  const whole = { type: "number", inputMode: "numeric", min: 0 } as const;
  const remove = activity && <RemoveButton activity={activity} onClose={onClose} />;
  return (
    <Form submit="Save" onSubmit={save} onCancel={onClose} actions={remove}>
      <div class="fields">
        <Select
          label="Sport"
          value={draft.sport}
          options={SPORT_OPTIONS}
          onValue={(sport) => setDraft((before) => ({ ...before, sport }))}
        />
        <TextField label={`Distance (${units})`} {...field("distance")} {...DECIMAL_FIELD} />
      </div>
      <div class="stack tight">
        <div class="health-duration">
          <TextField label="Hours" {...field("hours")} {...whole} max={300} />
          <TextField label="Minutes" {...field("minutes")} {...whole} max={999} />
          <TextField label="Seconds" {...field("seconds")} {...whole} max={59} />
        </div>
        {rate(body, units) && <p class="hint numeric">That is {rate(body, units)}.</p>}
      </div>
      <div class="fields">
        <TextField label="Date" type="date" required min="1980-01-01" max={today} {...field("date")} />
        <TextField label="Start time" type="time" {...field("start")} />
      </div>
      <div class="fields">
        <TextField label="Name" maxLength={120} placeholder="Optional" {...field("name")} />
        <TextField
          label="Average heart rate"
          placeholder="Optional"
          {...field("pulse")}
          {...whole}
          min={20}
          max={250}
        />
      </div>
    </Form>
  );
}

function Details({ activity, units, sample, onClose }: Props & { activity: Activity }) {
  const figures = {
    Distance: length(activity, units),
    Time: activity.duration_s && clock(activity.duration_s),
    [activity.sport === "ride" ? "Speed" : "Pace"]: rate(activity, units),
    "Average heart rate": activity.average_heart_rate,
  };
  const when = [formatDay(activity.date), activity.start && timeOfDay(activity.start)];
  return (
    <>
      <p class="muted">{joined(SPORTS[activity.sport].label, ...when, sample ? "Sample" : SOURCES[activity.source])}</p>
      <div class="fields">
        {Object.entries(figures).map(([label, value]) =>
          value ? <Stat key={label} label={label} value={value} /> : null,
        )}
      </div>
      {!sample && (
        <div class="row spread">
          <span class="hint">An imported activity cannot be changed.</span>
          <RemoveButton activity={activity} onClose={onClose} />
        </div>
      )}
    </>
  );
}

export function ActivityDialog(props: Props) {
  const { activity, onClose } = props;
  const imported = activity && activity.source !== "manual";
  const editing = activity ? "Correct this activity" : "Log an activity";
  return (
    <Dialog title={imported ? activity.name || SPORTS[activity.sport].label : editing} onClose={onClose}>
      {imported ? <Details {...props} activity={activity} /> : <Editor {...props} />}
    </Dialog>
  );
}
