import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Button, Choice, Form, TextArea, TextField } from "@/components";
import { DECIMAL_FIELD, hours, listed, typedNumber } from "./format";

export type CheckIn = Schemas["CheckIn"];

const ONE_TO_FIVE = [1, 2, 3, 4, 5].map((value) => ({ value, label: String(value) }));
const SCALES = [
  { name: "energy", label: "Energy", low: "Drained", high: "Fresh" },
  { name: "soreness", label: "Soreness", low: "None", high: "Very sore" },
  { name: "stress", label: "Stress", low: "Calm", high: "Very tense" },
] as const;

export const describeCheckIn = (entry: CheckIn) =>
  listed(
    ...SCALES.map(({ name, label }) => entry[name] && `${label} ${entry[name]}/5`),
    entry.sleep_hours !== null && `Slept ${hours(entry.sleep_hours * 60)}`,
  );

export function saveCheckIn({ date, ...body }: CheckIn) {
  return api.put("/check-ins/{day}", { params: { day: date }, body });
}

interface Props {
  date: string;
  existing?: CheckIn | null;
  onSaved?(): void;
  onCancel?(): void;
  actions?: ComponentChildren;
}

export function CheckInForm({ date, existing, onSaved, onCancel, actions }: Props) {
  const { energy = null, soreness = null, stress = null } = existing ?? {};
  const [felt, setFelt] = useState({ energy, soreness, stress });
  const [sleep, setSleep] = useState(String(existing?.sleep_hours ?? ""));
  const [note, setNote] = useState(existing?.note || undefined);
  const empty = Object.values(felt).every((value) => value === null) && !sleep.trim() && !note?.trim();

  async function save(): Promise<void> {
    await saveCheckIn({ date, ...felt, sleep_hours: typedNumber(sleep), note: note ?? "" });
    onSaved?.();
  }

  const addNote = note === undefined && (
    <Button variant="ghost" icon={Plus} onClick={() => setNote("")}>
      Add a note
    </Button>
  );
  return (
    <Form submit="Save check-in" onSubmit={save} onCancel={onCancel} disabled={empty} actions={[addNote, actions]}>
      <div class="health-scales">
        {SCALES.map(({ name, label, low, high }) => (
          <Choice
            key={name}
            label={label}
            value={felt[name]}
            options={ONE_TO_FIVE}
            onValue={(value) => setFelt((before) => ({ ...before, [name]: value }))}
            hint={
              <span class="row spread">
                <span>{low}</span>
                <span>{high}</span>
              </span>
            }
          />
        ))}
        <TextField class="health-sleep" label="Hours slept" value={sleep} onValue={setSleep} {...DECIMAL_FIELD} />
      </div>
      {note !== undefined && (
        <TextArea label="Note" rows={2} autofocus={!existing?.note} maxLength={2000} value={note} onValue={setNote} />
      )}
    </Form>
  );
}
