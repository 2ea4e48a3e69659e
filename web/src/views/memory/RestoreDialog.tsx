import { useEffect, useState } from "preact/hooks";
import { type ApiError, api, asApiError, type Schemas, wasAborted } from "@/api";
import { counted } from "@/browser/words";
import { Choice, Dialog, ErrorNote, Form, Loading, Notice, toast } from "@/components";

type Report = Schemas["Restored"];
type Way = "replace" | "merge";

const SOURCES: Record<Report["source"], string> = {
  wolverine: "Wolverine",
  earlier_wolverine: "the earlier Wolverine",
  soulacy: "Soulacy",
};
const WAYS = [
  { value: "replace", label: "Replace what is here", hint: "Afterwards you have just what the backup has." },
  { value: "merge", label: "Add to what is here", hint: "Keeps what you have, and skips what is already there." },
] as const;

const listed = (counts: [number, string, string?][]) =>
  counts
    .filter(([count]) => count > 0)
    .map(([count, one, many]) => counted(count, one, many))
    .join(", ");

function Preview({ report }: { report: Report }) {
  const arriving = listed([
    [report.facts, "current fact"],
    [report.ended_facts, "ended fact"],
    [report.relations, "relationship"],
    [report.proposals, "suggestion"],
    [report.conversations, "chat"],
  ]);
  const leaving = listed([
    [report.removed_facts, "fact"],
    [report.removed_conversations, "chat"],
  ]);
  return (
    <>
      <p>
        From {SOURCES[report.source]}: <strong>{arriving || "no new facts or chats"}</strong>.
      </p>
      {report.examples.length + report.notes.length > 0 && (
        <ul class="small muted">
          {[...report.examples.map((example) => `“${example}”`), ...report.notes].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <Notice tone="warning" title={leaving ? `This removes ${leaving} that you have now.` : undefined}>
        {report.warnings.join(" ")}
      </Notice>
    </>
  );
}

/** Previews a backup's text, and restores it into the current store when the person agrees. */
export function RestoreDialog({ text, onClose, onRestored }: { text: string; onClose(): void; onRestored?(): void }) {
  const [way, setWay] = useState<Way>("replace");
  const [preview, setPreview] = useState<{ way: Way; report?: Report; error?: ApiError } | undefined>(undefined);
  const [readable, setReadable] = useState(false);
  const merge = way === "merge";

  useEffect(() => {
    const stop = new AbortController();
    api.post("/restore", { query: { preview: true, merge }, body: text, signal: stop.signal }).then(
      (report) => {
        setPreview({ way, report });
        setReadable(true);
      },
      (failure) => {
        if (!wasAborted(failure)) setPreview({ way, error: asApiError(failure) });
      },
    );
    return () => stop.abort();
  }, [text, way]);

  async function restore(): Promise<void> {
    await api.post("/restore", { query: { merge }, body: text, clearsChat: true });
    onClose();
    onRestored?.();
    toast("Restored.");
  }

  const current = preview?.way === way ? preview : undefined;
  return (
    <Dialog title="Restore a backup" onClose={onClose}>
      <Form submit="Restore" disabled={!current?.report} onSubmit={restore} onCancel={onClose}>
        {readable && <Choice label="How to restore" hideLabel value={way} options={WAYS} onValue={setWay} />}
        {!current && <Loading label="Reading the backup" />}
        {current?.report && <Preview report={current.report} />}
        <ErrorNote error={current?.error} />
      </Form>
    </Dialog>
  );
}
