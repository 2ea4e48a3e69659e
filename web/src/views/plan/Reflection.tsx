import { useState } from "preact/hooks";
import { formatDay } from "@/browser/time";
import { Button, Choice, Form, TextArea } from "@/components";
import { reflect, removeReflection } from "./actions";
import { EFFORTS, type Scene, type Session } from "./shared";

const MAX_NOTE = 1000;

interface Props {
  session: Session;
  scene: Scene;
}

function ReflectionForm({ session, scene, onDone }: Props & { onDone(): void }) {
  const [effort, setEffort] = useState(session.reflection?.effort);
  const [note, setNote] = useState(session.reflection?.note ?? "");
  async function submit(): Promise<void> {
    if (effort) await reflect(session, scene, { effort, note });
    onDone();
  }
  const choice = <Choice label="How did it feel?" value={effort} options={EFFORTS} onValue={setEffort} />;
  // The wrapper stays the same element, so that the choice keeps the focus when the rest appears.
  return (
    <div class="stack">
      {choice}
      {effort && (
        <Form onSubmit={submit} submit="Save reflection" onCancel={session.reflection ? onDone : undefined}>
          <TextArea label="Note" placeholder="Optional" rows={2} maxLength={MAX_NOTE} value={note} onValue={setNote} />
        </Form>
      )}
    </div>
  );
}

export function Reflection({ session, scene }: Props) {
  const [editing, setEditing] = useState(false);
  const { reflection } = session;
  if (session.status !== "completed" || !(reflection || scene.revision)) return null;
  if (!reflection || editing)
    return <ReflectionForm session={session} scene={scene} onDone={() => setEditing(false)} />;
  return (
    <div class="row spread">
      <div class="grow">
        <strong>Felt {reflection.effort}</strong>{" "}
        <span class="muted small">· updated {formatDay(reflection.updated_on)}</span>
        {reflection.note && <p class="plan-note">{reflection.note}</p>}
      </div>
      {scene.revision && (
        <div class="row">
          <Button small variant="ghost" aria-label="Edit reflection" onClick={() => setEditing(true)}>
            Edit
          </Button>
          <Button small variant="ghost" aria-label="Remove reflection" onClick={() => removeReflection(session, scene)}>
            Remove
          </Button>
        </div>
      )}
    </div>
  );
}
