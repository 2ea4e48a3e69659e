import { Download, HeartPulse, Trash2, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, useQuery } from "@/api";
import { datedName, download, readText } from "@/browser/files";
import { formatDay } from "@/browser/time";
import { counted } from "@/browser/words";
import { Button, Card, confirm, FileButton, toast } from "@/components";
import { toastError } from "@/components/toast";
import { RestoreDialog } from "@/views/memory/RestoreDialog";

const SHEETS = [
  { kind: "activities", label: "Activities as CSV", count: "activities" },
  { kind: "check-ins", label: "Check-ins as CSV", count: "check_ins" },
  { kind: "days", label: "Watch days as CSV", count: "days" },
] as const;

async function exportAll(): Promise<void> {
  download(datedName("health"), JSON.stringify(await api.get("/records/export")));
}

async function exportSheet(kind: (typeof SHEETS)[number]["kind"]): Promise<void> {
  const { text } = await api.get("/records/csv", { query: { kind } });
  download(datedName(kind, "csv"), text, "text/csv");
}

async function removeAll(): Promise<void> {
  const agreed = await confirm({
    title: "Remove all health records?",
    body:
      "Your profile, check-ins, watch days, activities and training plans go for good. Memory and saved chats stay, " +
      "and those may mention them. Connections and downloaded backups stay too.",
    action: "Remove records",
    danger: true,
  });
  if (!agreed) return;
  await api.delete("/records", { query: { confirm: true } });
  toast("Health records removed.");
}

export default function Records() {
  const held = useQuery("/records").data;
  const [backup, setBackup] = useState<string | undefined>(undefined);
  const counts =
    held?.first &&
    `${counted(held.activities, "activity", "activities")}, ${counted(held.check_ins, "check-in")} and ` +
      `${counted(held.days, "watch day")}, since ${formatDay(held.first)}.`;
  return (
    <Card title="Health records" icon={HeartPulse} lead={counts || "Your profile, records and plans, without memory."}>
      <div class="row">
        <Button icon={Download} onClick={exportAll}>
          Records as JSON
        </Button>
        {SHEETS.filter(({ count }) => held?.[count]).map(({ kind, label }) => (
          <Button key={kind} icon={Download} onClick={() => exportSheet(kind)}>
            {label}
          </Button>
        ))}
      </div>
      <div class="row spread">
        <FileButton icon={Upload} onFiles={([file]) => file && readText(file).then(setBackup, toastError)}>
          Restore records
        </FileButton>
        <Button variant="danger" icon={Trash2} onClick={removeAll}>
          Remove health records
        </Button>
      </div>
      {backup !== undefined && <RestoreDialog text={backup} onClose={() => setBackup(undefined)} />}
    </Card>
  );
}
