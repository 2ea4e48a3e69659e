import { Route } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Button, confirm, ErrorNote, Loading, Notice, useAction } from "@/components";
import { takeReturn } from "./returning";
import { type Connection, ServiceCard } from "./ServiceCard";
import { StravaQuestion } from "./StravaQuestion";

export function Strava({ connection }: { connection: Connection }) {
  const [farewell, setFarewell] = useState<Schemas["Disconnected"]>();
  const [returning, setReturning] = useState(false);
  const connect = useAction(async (returned?: Schemas["Callback"]) => {
    setFarewell(undefined);
    setReturning(Boolean(returned));
    if (returned) await api.put("/connections/strava", { body: returned });
    else location.assign((await api.post("/connections/strava/authorization")).url);
  });
  useEffect(() => {
    const returned = takeReturn();
    if (returned) connect.run(returned);
  }, []);

  async function disconnect(): Promise<void> {
    const agreed = await confirm({
      title: "Disconnect Strava?",
      body: "Wolverine asks Strava to withdraw its access, and deletes its own copy. Your records and memory stay as they are.",
      action: "Disconnect",
      danger: true,
    });
    if (agreed) setFarewell(await api.delete("/connections/strava"));
  }

  const connectButton = (
    <Button variant="primary" busy={connect.busy} onClick={() => connect.run()}>
      {connection.connected ? "Connect again" : "Connect Strava"}
    </Button>
  );

  function body() {
    if (returning && connect.busy) return <Loading label="Connecting" />;
    if (connection.state === "connected") return <StravaQuestion connectAgain={connectButton} />;
    if (connection.state === "expired") {
      return (
        <Notice tone="warning" actions={connectButton}>
          Strava has ended this connection.
        </Notice>
      );
    }
    return (
      <>
        {farewell && <Notice tone={farewell.revoked ? "neutral" : "warning"}>{farewell.message}</Notice>}
        <div class="row">{connectButton}</div>
        <p class="hint">
          You sign in at Strava and come back here. Strava keeps its connector for subscribers and for apps that it has
          approved, so it may refuse.
        </p>
      </>
    );
  }

  return (
    <ServiceCard
      connection={connection}
      title="Strava"
      icon={Route}
      lead="Answers questions from your live Strava data. Nothing from it enters your records, chats or memory."
      onDisconnect={disconnect}
    >
      {connect.error?.code === "strava_unavailable" ? (
        <Notice tone="warning" actions={<Button href="#/import">Import a file</Button>}>
          {connect.error.message}
        </Notice>
      ) : (
        <ErrorNote error={connect.error} />
      )}
      {body()}
    </ServiceCard>
  );
}
