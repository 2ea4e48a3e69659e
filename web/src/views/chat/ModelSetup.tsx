import { Cpu, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { publicApi, refreshStatus, type Schemas } from "@/api";
import { formatBytes } from "@/browser/words";
import { Button, Notice, Progress } from "@/components";

const POLL_MS = 700;
const STEPS: Partial<Record<Schemas["ModelStatus"]["state"], string>> = {
  downloading: "Downloading the model",
  converting: "Preparing the model for this computer",
  loading: "Loading the model",
};

async function prepare(): Promise<void> {
  await publicApi.post("/model/prepare");
  await refreshStatus();
}

/** Tells what the embedded model costs to fetch, asks, and follows the progress. */
export function ModelSetup({ model, note }: { model: Schemas["ModelStatus"]; note?: string }) {
  const step = STEPS[model.state];
  useEffect(() => {
    if (!step) return;
    const timer = setInterval(refreshStatus, POLL_MS);
    return () => clearInterval(timer);
  }, [step]);

  const { download_bytes: total, done_bytes: done } = model;
  if (step) {
    const measured =
      total && model.state !== "loading"
        ? { value: done, max: total, detail: `${formatBytes(done)} of ${formatBytes(total)}` }
        : {};
    return (
      <div class="stack tight">
        <Progress label={step} {...measured} />
        {note && <p class="hint">{note}</p>}
      </div>
    );
  }
  if (model.state === "failed") {
    return (
      <Notice tone="danger" actions={<Button onClick={prepare}>Try again</Button>}>
        {model.message}
      </Notice>
    );
  }
  if (model.state !== "absent") return null;
  const size = total
    ? `The download is ${formatBytes(total)}${done ? `, of which ${formatBytes(done)} is here already` : ""}.`
    : "Its size is not known before the download starts.";
  const start = (
    <Button variant="primary" icon={Download} onClick={prepare}>
      Download the model
    </Button>
  );
  return (
    <Notice tone="accent" icon={Cpu} title="Wolverine needs a model, once" actions={start}>
      {model.name} runs on this computer, so what you write goes to nobody else. {model.message ?? size}
    </Notice>
  );
}
