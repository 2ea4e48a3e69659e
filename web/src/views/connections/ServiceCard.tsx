import { Check, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Schemas } from "@/api";
import { formatMoment } from "@/browser/time";
import { Badge, Button, Card, Notice } from "@/components";

export type Connection = Schemas["Connection"];

interface Props {
  connection: Connection;
  title: string;
  icon: LucideIcon;
  lead: string;
  onDisconnect(): Promise<void>;
  children: ComponentChildren;
}

function State({ connection: { state, available } }: { connection: Connection }) {
  if (!available) return <Badge>Turned off</Badge>;
  if (state === "disconnected") return <Badge>Not connected</Badge>;
  return state === "expired" ? (
    <Badge tone="warning" icon={TriangleAlert}>
      Expired
    </Badge>
  ) : (
    <Badge tone="accent" icon={Check}>
      Connected
    </Badge>
  );
}

/** What both services show: the state, the last use, and Disconnect. */
export function ServiceCard({ connection, title, icon, lead, onDisconnect, children }: Props) {
  const { available, connected_at, last_used_at } = connection;
  return (
    <Card title={title} icon={icon} lead={lead} actions={<State connection={connection} />}>
      {available ? (
        children
      ) : (
        <Notice actions={<Button href="#/import">Import a file</Button>}>
          This site has the {title} connection turned off. You can still import a {title} export.
        </Notice>
      )}
      {connected_at && (
        <footer class="connections-footer">
          <p class="hint">
            <span class="block">Connected {formatMoment(connected_at)}</span>
            {last_used_at ? `Last used ${formatMoment(last_used_at)}` : "Not used yet"}
          </p>
          <Button small onClick={onDisconnect}>
            Disconnect
          </Button>
        </footer>
      )}
    </Card>
  );
}
