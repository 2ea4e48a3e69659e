import { Watch } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "@/api";
import { confirm, Form, Notice, TextField } from "@/components";
import { GarminSync, History, useHistory } from "./GarminSync";
import { type Connection, ServiceCard } from "./ServiceCard";
import { type SyncOptions, useSync } from "./syncing";

const KEY_PAGE = "https://connect.garmin.com/app/settings/personalApiToken";
const NEEDS_KEY = ["garmin_key_refused", "unreadable_credentials"];

interface KeyFormProps {
  /** A first key also asks how much history to fetch. */
  first: boolean;
  onConnected(options: SyncOptions): void;
  onCancel?(): void;
}

function KeyForm({ first, onConnected, onCancel }: KeyFormProps) {
  const [key, setKey] = useState("");
  const history = useHistory();
  async function connect(): Promise<void> {
    await api.put("/connections/garmin", { body: { api_key: key } });
    onConnected(first ? { since: history.since } : {});
  }
  const hint = (
    <>
      <a href={KEY_PAGE} target="_blank" rel="noreferrer">
        Make one in Garmin Connect
      </a>{" "}
      and paste it here. It can only read, and lasts a year at most.
    </>
  );
  return (
    <Form onSubmit={connect} submit={first ? "Connect and sync" : "Save and sync"} onCancel={onCancel}>
      <TextField
        label="Personal API key"
        type="password"
        autocomplete="off"
        required
        value={key}
        onValue={setKey}
        hint={hint}
      />
      {first && <History {...history} />}
    </Form>
  );
}

export function Garmin({ connection }: { connection: Connection }) {
  const sync = useSync();
  const [replacing, setReplacing] = useState(false);
  const [farewell, setFarewell] = useState<string>();
  const refused = NEEDS_KEY.includes(sync.error?.code ?? "") || (connection.state === "expired" && !sync.busy);

  function connected(options: SyncOptions): void {
    setReplacing(false);
    setFarewell(undefined);
    sync.start(options);
  }

  async function disconnect(): Promise<void> {
    const agreed = await confirm({
      title: "Disconnect Garmin?",
      body: "Wolverine deletes your key. The activities and days that it has synced are kept; you can remove those under Import.",
      action: "Disconnect",
      danger: true,
    });
    if (!agreed) return;
    sync.stop();
    setReplacing(false);
    setFarewell((await api.delete("/connections/garmin")).message);
  }

  return (
    <ServiceCard
      connection={connection}
      title="Garmin"
      icon={Watch}
      lead="Adds activities, sleep, resting heart rate, HRV, steps and Body Battery to your records."
      onDisconnect={disconnect}
    >
      {farewell && !connection.connected && <Notice>{farewell}</Notice>}
      {connection.connected && refused && (
        <Notice tone="warning" title="Garmin needs a new key">
          The saved one has expired or no longer works. Your records are safe, and the sync carries on where it stopped.
        </Notice>
      )}
      {!connection.connected || refused || replacing ? (
        <KeyForm
          first={!connection.connected}
          onConnected={connected}
          onCancel={replacing ? () => setReplacing(false) : undefined}
        />
      ) : (
        <GarminSync progress={connection.sync} sync={sync} onReplaceKey={() => setReplacing(true)} />
      )}
    </ServiceCard>
  );
}
