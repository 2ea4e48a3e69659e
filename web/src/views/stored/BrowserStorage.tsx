import { Download, HardDrive } from "lucide-preact";
import { identity, localApi } from "@/api";
import { datedName, download } from "@/browser/files";
import { formatBytes } from "@/browser/words";
import { Button, Card, confirm, Progress, toast } from "@/components";
import { announce } from "@/store/changes";
import { discard, readAll, storageBackup } from "@/store/documents";
import { resetPreferences } from "@/store/preferences";
import { storedTexts } from "@/store/texts";
import { NOT_WITHDRAWN, releaseStrava } from "../connections/leaving";

const STRAVA_KEY = "wolverine.connection.v1.strava";
// What browsers commonly allow one site; none of them tells the exact figure.
const USUAL_QUOTA_CHARACTERS = 5_000_000;

async function clearEverything(): Promise<void> {
  const agreed = await confirm({
    title: "Clear everything in this browser?",
    body: "Memory, chats, health records, plans, connections and settings stored in this browser are deleted for good. Download a copy first if you may want them back.",
    action: "Clear everything",
    danger: true,
  });
  if (!agreed) return;
  // With the server down, clearing still goes ahead.
  const leftToDo = readAll().has(STRAVA_KEY) ? await releaseStrava(localApi).catch(() => NOT_WITHDRAWN) : undefined;
  await discard([...readAll().keys()]);
  resetPreferences();
  await announce("everything");
  toast(`Everything in this browser was cleared. ${leftToDo ?? ""}`.trim(), { failed: Boolean(leftToDo) });
}

/** What works on this browser's data without the server. */
export function BrowserStorage({ browse }: { browse?: boolean }) {
  const texts = [...storedTexts.value];
  const used = texts.reduce((sum, [key, text]) => sum + key.length + text.length, 0);
  if (identity.value && texts.length === 0 && browse) return null;
  return (
    <Card
      title="In this browser"
      icon={HardDrive}
      lead="What you save while signed out is kept here, unencrypted. It does not follow you to other devices, and goes if you clear the browser’s storage. These controls work with the server down."
    >
      <Progress
        label="Storage used"
        value={used}
        max={USUAL_QUOTA_CHARACTERS}
        detail={`${formatBytes(used)} of about ${formatBytes(USUAL_QUOTA_CHARACTERS)}`}
      />
      <div class="row">
        <Button
          icon={Download}
          disabled={texts.length === 0}
          onClick={() => download(datedName("browser-storage"), storageBackup())}
        >
          Download a copy
        </Button>
        {browse && <Button href="#/stored">See what is stored</Button>}
        <Button variant="danger" onClick={clearEverything}>
          Clear everything
        </Button>
      </div>
    </Card>
  );
}
